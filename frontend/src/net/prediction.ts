/** Predicts the server's answer to a command. */
import { apply, refusal } from "../board/rules";
import type { BoardView, Play } from "../board/types";
import type { Command, GameState } from "../protocol.generated";

interface Done {
  play: Play;
  before: BoardView;
  couldUndo: boolean;
  earlier: Done | null;
}

interface Undone {
  play: Play;
  couldRedo: boolean;
  later: Undone | null;
}

/** A state, with the parts of its undo and redo stacks that this page has seen. */
export interface Timeline {
  state: GameState;
  done: Done | null;
  undone: Undone | null;
}

const POINTS_PER_RUN = 100;

export function isPlay(command: Command): command is Play {
  return command[0] === "move" || command[0] === "deal";
}

export function changesCards(command: Command): boolean {
  return isPlay(command) || command[0] === "undo" || command[0] === "redo";
}

/** Null if only the server knows the outcome, or if it will refuse. */
export function predict(from: Timeline, command: Command, fairUndo: boolean): Timeline | null {
  const next = { ...from, state: { ...from.state, seq: from.state.seq + 1 } };
  if (isPlay(command)) return advance(next, command, fairUndo);
  switch (command[0]) {
    case "undo":
      return undo(next);
    case "redo":
      return from.undone && advance(next, from.undone.play, fairUndo);
    case "hint":
    case "reveal":
      return next;
    default:
      // This includes a pause, since the clock stops only when the server receives it.
      return null;
  }
}

function advance({ state, done, undone }: Timeline, play: Play, fair: boolean): Timeline | null {
  const before = state.board;
  if (!before || refusal(before, play)) return null;
  const board = apply(before, play);
  const redone = undone && String(undone.play) === String(play) ? undone : null;
  return {
    state: {
      ...counted(state, before, board),
      last: play,
      can_undo: !(fair && showsNewCard(before, board)),
      can_redo: redone?.couldRedo ?? false,
    },
    done: { play, before, couldUndo: state.can_undo, earlier: done },
    undone: redone?.later ?? null,
  };
}

function undo({ state, done, undone }: Timeline): Timeline | null {
  if (!done || !state.board || !state.can_undo) return null;
  return {
    state: {
      ...counted(state, state.board, { ...done.before, faces: state.board.faces }),
      last: done.earlier?.play ?? null,
      can_undo: done.couldUndo,
      can_redo: true,
    },
    done: done.earlier,
    undone: { play: done.play, couldRedo: state.can_redo, later: undone },
  };
}

/** How many undos or redos go together, where each `joined` play belongs with the one before it. */
export function stepsOf(from: Timeline, kind: "undo" | "redo", joined: WeakSet<Command>): number {
  let steps = 1;
  if (kind === "undo") {
    for (let { done } = from; done?.couldUndo && joined.has(done.play); done = done.earlier)
      steps++;
  } else {
    for (let next = from.undone?.later; next && joined.has(next.play); next = next.later) steps++;
  }
  return steps;
}

function counted(state: GameState, before: BoardView, board: BoardView): GameState {
  const score = state.score - 1 + POINTS_PER_RUN * (board.runs.length - before.runs.length);
  return { ...state, board, score, moves: state.moves + 1 };
}

function showsNewCard(before: BoardView, after: BoardView): boolean {
  const turned =
    after.stock.length !== before.stock.length ||
    String(after.face_down) !== String(before.face_down);
  return turned && after.columns.some((cards) => after.faces[cards.at(-1) ?? -1] === null);
}

export function isOver({ status }: GameState): boolean {
  return status !== "waiting" && status !== "playing" && status !== "paused";
}
