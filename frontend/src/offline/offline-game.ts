/** A stand-in for a game's socket, which answers from a game stored in the browser. */

import type { Connect } from "../net/game-client";
import { isOver } from "../net/prediction";
import type { SocketHandlers } from "../net/socket";
import type {
  Act,
  Assessment,
  Command,
  ErrorCode,
  GameReply,
  GameSnapshot,
  GameState,
} from "../protocol.generated";
import { askToPersist, changes, type StoredGame } from "./database";
import { certainFinish, Hinter, isStuck } from "./engine/hints";
import {
  applyCommand,
  commandError,
  newGame,
  type Position,
  visibleState,
} from "./engine/solo-rules";
import { changeGame, hasMoves, tick } from "./stored-games";

type Reply = Parameters<SocketHandlers<GameReply>["onMessage"]>[0];

/** At most this much of the clock is lost if the browser is closed. */
const HEARTBEAT_MS = 5000;

export class OfflineGame {
  private position: Position;
  private readonly hinter = new Hinter();

  /** `onUnsaved` is called when the browser fails to store an act. The table then resends it. */
  constructor(
    private game: StoredGame,
    private readonly onUnsaved: () => void,
  ) {
    this.position = newGame(game.deal.seed, game.deal.suits);
    tick(game);
    this.catchUp(game);
  }

  get snapshot(): GameSnapshot {
    const { id, deal, startedAt } = this.game;
    const info: GameSnapshot["info"] = {
      id,
      mode: "solo",
      rules: { alone: true, pauses: true, in_race: false, daily: false, strict: false },
      player: { name: "", kind: "guest" },
      suits: deal.suits,
      fingerprint: "",
      fair_undo: false,
      hints: true,
      starts_at: startedAt,
      grade: deal.grade,
      goal: 8,
    };
    return { type: "game", protocol: 1, info, state: this.state, yours: true };
  }

  readonly connect: Connect = ({ onMessage, onStatus }) => {
    const listening = new AbortController();
    const { signal } = listening;
    const reply = (replies: Reply[] = []) => signal.aborted || replies.forEach(onMessage);
    const refresh = (always = false) => this.refresh(always).then(reply, this.onUnsaved);
    const heartbeat = setInterval(() => document.hidden || refresh(), HEARTBEAT_MS);
    changes.addEventListener("message", () => refresh(), { signal });
    queueMicrotask(() => onStatus?.("open"));
    void refresh();
    return {
      send: (request) => {
        if (request.type === "act") void this.act(request).then(reply);
        if (request.type === "assess") queueMicrotask(() => reply([this.assess()]));
        if (request.type === "sync") void refresh(true);
        return true;
      },
      serverNow: Date.now,
      close() {
        listening.abort();
        clearInterval(heartbeat);
      },
    };
  };

  private get state(): GameState {
    return visibleState(this.position, this.game.clockMs);
  }

  /** Applies the log entries that this page has not yet seen. A log only ever grows. */
  private catchUp(game: StoredGame): void {
    this.game = game;
    for (const { command } of game.log.slice(this.position.state.seq)) {
      this.position = applyCommand(this.position, command);
    }
  }

  /** Advances the clock. Replies with an update if it stopped, or if another tab has played. */
  private refresh(always: boolean): Promise<Reply[] | undefined> {
    return changeGame(this.game.id, (game): Reply[] => {
      const changed = tick(game) || game.log.length !== this.position.state.seq;
      this.catchUp(game);
      return changed || always ? [{ type: "update", state: this.state }] : [];
    });
  }

  /** As on the server, an act is acknowledged only once it is stored. */
  private async act(act: Act): Promise<Reply[]> {
    const { id } = act;
    const refused = (code: ErrorCode): Reply => ({ type: "error", code, message: code, id });
    let result: { game: StoredGame; code: ErrorCode | null } | undefined;
    try {
      result = await changeGame(this.game.id, (game) => ({
        game,
        code: this.appendAct(game, act),
      }));
    } catch {
      this.onUnsaved();
      return [refused("unavailable")];
    }
    if (!result) return [refused("game_over")];
    this.catchUp(result.game);
    const { state } = this;
    if (result.code) return [refused(result.code), { type: "update", state }];
    changes.postMessage(null);
    if (hasMoves(result.game)) askToPersist();
    const advice = act.action[0] === "hint" && state.board ? this.hinter.advise(state.board) : {};
    return [{ type: "ack", id, seq: act.base + 1, state, hints: null, ...advice }];
  }

  /** Appends the act to the log, unless it is already there. Returns a code if it is refused. */
  private appendAct(game: StoredGame, act: Act): ErrorCode | null {
    const { id, base, action, after: previous } = act;
    const { log } = game;
    tick(game);
    this.catchUp(game);
    if (log[base]?.id === id) return null;
    if (base !== log.length || (previous && previous !== log.at(-1)?.id)) return "stale";
    const code = game.over ? "game_over" : commandError(this.position, action);
    if (code) return code;
    const command = action[0] === "redo" ? (this.position.undone?.play as Command) : action;
    log.push({ id, command, clockMs: game.clockMs });
    game.paused ||= command[0] === "pause";
    game.over = isOver(applyCommand(this.position, command).state);
    return null;
  }

  private assess(): Assessment {
    const { seq, board } = this.position.state;
    return { type: "assessment", seq, stuck: isStuck(board), finish: certainFinish(board) };
  }
}
