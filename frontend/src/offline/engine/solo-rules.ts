/** The server's rules for a solo game. Every face is known here, so `predict` is always right. */

import { isWon, refusal } from "../../board/rules";
import type { BoardView } from "../../board/types";
import { isOver, isPlay, predict, type Timeline } from "../../net/prediction";
import type { Command, ErrorCode, GameState } from "../../protocol.generated";
import { deal } from "./deals";

const MAX_ACTIONS = 20_000;
const OPENING_SCORE = 500;

export interface Position extends Timeline {
  /** Its board has every face. */
  state: GameState & { board: BoardView };
  /** The cards that have ever been face up. `showed` says which undoable plays showed a new one. */
  seen: ReadonlySet<number>;
  showed: readonly boolean[];
}

function faceUp({ columns, face_down, runs }: BoardView): number[] {
  return [...columns.flatMap((cards, column) => cards.slice(face_down[column])), ...runs.flat()];
}

export function newGame(seed: string, suits: number): Position {
  const board = deal(seed, suits);
  const state: Position["state"] = {
    seq: 0,
    status: "playing",
    board,
    last: null,
    moves: 0,
    score: OPENING_SCORE,
    clock_ms: 0,
    can_undo: false,
    can_redo: false,
    ranked: false,
    clean: true,
    seed,
  };
  return { state, done: null, undone: null, seen: new Set(faceUp(board)), showed: [] };
}

export function commandError(position: Position, command: Command): ErrorCode | null {
  const { status, seq, board } = position.state;
  const [kind] = command;
  if (isOver(position.state)) return "game_over";
  if (kind === "stop" || kind === "forfeit") return null;
  if (seq >= MAX_ACTIONS) return "too_many_actions";
  if (kind === "resume") return status === "paused" ? null : "not_paused";
  if (status === "paused") return "paused";
  if (kind === "undo" && !position.done) return "nothing_to_undo";
  if (kind === "redo" && !position.undone) return "nothing_to_redo";
  return isPlay(command) ? refusal(board, command) : null;
}

function afterCards(from: Position, command: Command): Position {
  const next = predict(from, command, false) as Position;
  const { state } = next;
  if (command[0] === "undo") {
    const clean = state.clean && !from.showed.at(-1);
    return { ...from, ...next, state: { ...state, clean }, showed: from.showed.slice(0, -1) };
  }
  const seen = new Set([...from.seen, ...faceUp(state.board)]);
  const status = isWon(state.board) ? "won" : state.status;
  const showed = [...from.showed, seen.size > from.seen.size];
  return { ...next, state: { ...state, status }, seen, showed };
}

/** The game after a command that `commandError` allows. */
export function applyCommand(from: Position, command: Command): Position {
  const noting = (change: Partial<Pick<GameState, "status" | "clean">>) => ({
    ...from,
    state: { ...from.state, ...change, seq: from.state.seq + 1 },
  });
  switch (command[0]) {
    case "hint":
      return noting({ clean: false });
    case "pause":
      return noting({ status: "paused" });
    case "resume":
      return noting({ status: "playing" });
    case "reveal":
      return noting({});
    case "stop":
    case "forfeit":
      return noting({ status: "stopped" });
    default:
      return afterCards(from, command);
  }
}

/** The state that the player may see: only face-up cards, and none during a pause. */
export function visibleState({ state }: Position, clockMs: number): GameState {
  const [playing, covered] = [state.status === "playing", state.status === "paused"];
  const known = new Set(faceUp(state.board));
  const faces = state.board.faces.map((face, id) => (known.has(id) ? face : null));
  return {
    ...state,
    board: covered ? null : { ...state.board, faces },
    last: covered ? null : state.last,
    clock_ms: clockMs,
    can_undo: playing && state.can_undo,
    can_redo: playing && state.can_redo,
  };
}
