/** One game: the server's latest state, plus the acts that it has not yet answered. */

import { isWon } from "../board/rules";
import type { BoardView } from "../board/types";
import { Observable } from "../observable";
import type {
  Ack,
  Assessment,
  Command,
  ErrorCode,
  ErrorMessage,
  GameInfo,
  GameReply,
  GameRequest,
  GameSnapshot,
  GameState,
} from "../protocol.generated";
import { changesCards, isPlay, predict, stepsOf, type Timeline } from "./prediction";
import { randomId } from "./random-id";
import { type ConnectionStatus, isDown, isFinal, type Socket, type SocketHandlers } from "./socket";

export type Connect = (handlers: SocketHandlers<GameReply>) => Socket<GameRequest>;

export type Outcome =
  | ({ ok: true } & Pick<Ack, "hints" | "purposes" | "moves_needed">)
  | { ok: false; code: ErrorCode | null };

export interface SentAct {
  id: string;
  base: number;
  action: Command;
}

interface Unanswered extends SentAct {
  settle(outcome: Outcome): void;
}

const RETRY_AFTER_MS = 600;
/** Unanswered acts are resent in one burst, which must stay under the server's rate limit. */
const MAX_UNANSWERED = 150;
const CLOCK_TOLERANCE_MS = 500;
/** The server takes a longer absence off a solo game's clock. */
const ABSENCE_MS = 60_000;

export class GameClient extends Observable {
  /** Null until the first snapshot, as is `state`. */
  info: GameInfo | null = null;
  /** What to show: the confirmed state with the unanswered acts played on it. */
  state: GameState | null = null;
  yours = false;
  connection: ConnectionStatus = "connecting";

  private confirmed: Timeline | null = null;
  private unanswered: Unanswered[] = [];
  /** The timeline behind `state`, or null if an unanswered act cannot be predicted. */
  private predicted: Timeline | null = null;
  private assessed: Assessment | null = null;
  private clock = { reading: 0, at: 0, running: false };
  private offlineSince: number | null = null;
  private retry: ReturnType<typeof setTimeout> | undefined;
  /** The plays that were sent together with the one before. */
  private readonly joined = new WeakSet<Command>();
  private quiet = false;
  private readonly socket: Socket<GameRequest>;

  constructor(connect: Connect, snapshot?: GameSnapshot) {
    super();
    this.socket = connect({
      onMessage: (message) => this.receive(message),
      onStatus: (status) => {
        this.connection = status;
        this.offlineSince = this.offline ? (this.offlineSince ?? performance.now()) : null;
        this.publish();
      },
    });
    if (snapshot) this.receive(snapshot);
  }

  /** Whether the server has answered every act. */
  get settled(): boolean {
    return this.unanswered.length === 0;
  }

  /** The acts that the server has yet to answer, oldest first. */
  get unsent(): SentAct[] {
    return this.unanswered.map(({ id, base, action }) => ({ id, base, action }));
  }

  /** Whether the cards shown win the game, even if the server has not confirmed it. */
  get won(): boolean {
    return Boolean(this.state?.board && isWon(this.state.board, this.info?.goal));
  }

  get winUnconfirmed(): boolean {
    return this.won && this.state?.status === "playing";
  }

  get offline(): boolean {
    return isDown(this.connection);
  }

  /** Whether plays are blocked until the server answers. */
  get waiting(): boolean {
    return this.outcomeUnknown || !this.hasRoomFor(1);
  }

  /** Whether an unanswered act has an outcome that only the server knows. */
  get outcomeUnknown(): boolean {
    return this.predicted === null;
  }

  /** The server's verdict on the position now shown, once `assess` has been answered. */
  get assessment(): Assessment | null {
    return this.settled && this.assessed?.seq === this.state?.seq ? this.assessed : null;
  }

  /** False if the server may have stopped or started the clock while this page was offline. */
  get clockKnown(): boolean {
    if (this.offlineSince === null || !this.info?.rules.pauses) return true;
    if (this.unanswered.some(({ action: [kind] }) => kind === "pause" || kind === "resume")) {
      return false;
    }
    return !this.clock.running || performance.now() - this.offlineSince < ABSENCE_MS;
  }

  clockMs(): number {
    const { reading, at, running } = this.clock;
    return running ? reading + performance.now() - at : reading;
  }

  /**
   * Shows the predicted outcome at once, and resends the act until the server answers. A failure
   * with a null `code` needs no message: the act was never sent, or followed a refused one.
   */
  act(action: Command): Promise<Outcome> {
    // The board is about to change, so the player chose this move on an outdated one.
    const outdated = isPlay(action) && this.outcomeUnknown;
    // Only card moves are queued offline. A pause or a hint would take effect at an unknown time.
    const cannotQueue = !changesCards(action) && this.offline;
    if (!this.confirmed || !this.yours || outdated || cannotQueue || !this.hasRoomFor(1)) {
      return Promise.resolve({ ok: false, code: null });
    }
    const previous = this.unanswered.at(-1);
    const base = previous ? previous.base + 1 : this.confirmed.state.seq;
    return new Promise((settle) => {
      const act = { id: randomId(), base, action, settle };
      this.unanswered.push(act);
      if (this.retry === undefined && this.connection !== "reconnecting") this.send(act, previous);
      this.publish();
    });
  }

  /** Whether so many more acts can wait for the server. */
  hasRoomFor(acts: number): boolean {
    return this.unanswered.length + acts <= MAX_UNANSWERED;
  }

  /** Like `act`, but subscribers see only the outcome of the last. Fails if any act does. */
  async actTogether(actions: Command[]): Promise<Outcome> {
    if (!this.hasRoomFor(actions.length)) return { ok: false, code: null };
    for (const action of actions.slice(1)) this.joined.add(action);
    this.quiet = true;
    const answers = actions.map((action) => this.act(action));
    this.quiet = false;
    this.publish();
    const outcomes = await Promise.all(answers);
    return outcomes.find(({ ok }) => !ok) ?? { ok: true, hints: null };
  }

  /** How many undos or redos it takes to cover plays that were sent together. */
  stepsOf(kind: "undo" | "redo"): number {
    return this.predicted ? stepsOf(this.predicted, kind, this.joined) : 1;
  }

  /** Queues the acts that an earlier page left unanswered. Call it before any new act. */
  recover(acts: SentAct[]): Promise<Outcome>[] {
    const outcomes = acts.map(
      (act) => new Promise<Outcome>((settle) => this.unanswered.push({ ...act, settle })),
    );
    this.resend();
    this.publish();
    return outcomes;
  }

  /** The board after an act, or null if only the server knows it. */
  predictBoard(action: Command): BoardView | null {
    return (this.predicted && this.predict(this.predicted, action)?.state.board) ?? null;
  }

  assess(): void {
    this.socket.send({ type: "assess" });
  }

  /** Asks for a fresh snapshot, as after the device has slept. */
  sync(): void {
    this.socket.send({ type: "sync" });
  }

  /** Closes the socket once every act is answered, so that no outcome is lost. */
  close(): void {
    const closeIfDone = () => {
      if (!this.settled && !isFinal(this.connection)) return;
      clearTimeout(this.retry);
      this.listeners.clear();
      this.socket.close();
    };
    this.subscribe(closeIfDone);
    closeIfDone();
  }

  private send({ id, base, action }: Unanswered, previous?: Unanswered): void {
    this.socket.send({ type: "act", id, base, action, after: previous?.id ?? null });
  }

  private resend(): void {
    clearTimeout(this.retry);
    this.retry = undefined;
    for (const [index, act] of this.unanswered.entries())
      this.send(act, this.unanswered[index - 1]);
  }

  private receive(message: Parameters<SocketHandlers<GameReply>["onMessage"]>[0]): void {
    switch (message.type) {
      case "game":
        this.info = message.info;
        this.yours = message.yours;
        this.adopt(message.state);
        if (!this.yours) this.drop("forbidden");
        else if (this.retry === undefined) this.resend();
        break;
      case "update":
        this.adopt(message.state);
        break;
      case "ack":
        this.acknowledge(message);
        break;
      case "assessment":
        this.assessed = message;
        break;
      case "error":
        this.refuse(message);
    }
    this.publish();
  }

  private acknowledge({ id, state, hints, purposes = [], moves_needed = [] }: Ack): void {
    const index = this.unanswered.findIndex((act) => act.id === id);
    const answered = this.unanswered.splice(0, index + 1);
    this.adopt(state, answered.at(-1));
    for (const act of answered)
      act.settle({ ok: true, hints: act.id === id ? hints : null, purposes, moves_needed });
  }

  private refuse({ id, code }: ErrorMessage): void {
    const index = this.unanswered.findIndex((act) => act.id === id);
    const temporary = code === "unavailable" || code === "too_fast";
    // An act queued behind one that awaits a retry failed only for that reason, so retry it too.
    if (temporary || index > 0) this.retry ??= setTimeout(() => this.resend(), RETRY_AFTER_MS);
    else if (index === 0) this.drop(code);
  }

  private drop(code: ErrorCode): void {
    for (const [index, act] of this.unanswered.splice(0).entries()) {
      act.settle({ ok: false, code: index === 0 ? code : null });
    }
  }

  private adopt(state: GameState, cause?: Unanswered): void {
    const known = this.confirmed;
    if (known && state.seq < known.state.seq) return;
    let stacks = known?.state.seq === state.seq ? known : null;
    if (known && cause?.base === known.state.seq && state.seq === cause.base + 1) {
      stacks = this.predict(known, cause.action);
    }
    this.confirmed = { state, done: stacks?.done ?? null, undone: stacks?.undone ?? null };
    this.setClock(state);
  }

  private setClock({ status, clock_ms }: GameState): void {
    const running = status === "playing";
    // Ignore small differences, or network jitter would make the seconds stutter.
    const close = Math.abs(this.clockMs() - clock_ms) < CLOCK_TOLERANCE_MS;
    if (running && this.clock.running && close) return;
    this.clock = { reading: clock_ms, at: performance.now(), running };
  }

  private predict(from: Timeline, action: Command): Timeline | null {
    if (from.state.status !== "playing" && from.state.status !== "paused") return null;
    return predict(from, action, this.info?.fair_undo ?? false);
  }

  protected override publish(): void {
    let shown = this.confirmed;
    this.predicted = shown;
    for (const { base, action } of this.unanswered) {
      // After a reconnection, the snapshot may already hold acts whose answers were lost.
      if (!shown || base < shown.state.seq) continue;
      const next = this.predict(shown, action);
      this.predicted = next;
      if (!next) break;
      shown = next;
    }
    this.state = shown?.state ?? null;
    if (!this.quiet) super.publish();
  }
}
