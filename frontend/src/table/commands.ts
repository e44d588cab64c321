/** The player's commands on a game: sends them, and shows their refusals on the board. */
import { apply, hasUsefulMove } from "../board/rules";
import { splitAtNewCard } from "../board/transfer";
import type { Board, Move, Play } from "../board/types";
import { gettext } from "../i18n";
import type { GameClient, Outcome } from "../net/game-client";
import { changesCards, isPlay } from "../net/prediction";
import type { Command, Purpose } from "../protocol.generated";
import { confirmDialog } from "../ui/dialog";
import { errorText, isRefusal, noConnectionText } from "../ui/errors";
import { preferences } from "../ui/preferences";
import { toast } from "../ui/toast";

interface Hint {
  play: Play;
  purpose: Purpose | undefined;
  /** How many moves it takes to achieve that purpose. */
  moves: number | undefined;
}

const FINISH_STEP_MS = 90;
const SLOW_AFTER_MS = 1000;

export function offlineText(kind: Command[0]): string {
  if (kind === "pause") return gettext("No connection: the game cannot be paused.");
  if (kind === "resume") return gettext("No connection: the game cannot be resumed yet.");
  if (kind === "hint") return gettext("No connection: hints come from the server.");
  return noConnectionText();
}

/** A toast, since the end of a race takes the table off the page. */
function sayTooLate(): void {
  toast(gettext("The game ended before your last moves reached the server."), "error");
}

export class Commands {
  /** The hints for the position at `seq`, counted after the hint command itself. */
  private hints: { seq: number; all: Hint[]; shown: number } | null = null;
  /** The commands, other than plays, that the server has yet to answer. */
  private readonly asked = new Set<Command[0]>();
  private finishing: number | undefined;
  /** The moves left of a transfer that stopped at a new card, and the cards that they suit. */
  private interrupted: { moves: Move[]; columns: string } | null = null;

  constructor(
    private readonly client: GameClient,
    private readonly board: Board,
  ) {}

  /** The moves that would end a transfer, as long as the cards lie as it left them. */
  get restOfTransfer(): Move[] {
    const { interrupted, client } = this;
    const stillFits = interrupted?.columns === JSON.stringify(client.state?.board?.columns);
    return interrupted && stillFits && client.state?.status === "playing" ? interrupted.moves : [];
  }

  /** Any further commands must move cards too. They are shown and undone as one with the first. */
  async send(command: Command, ...more: Command[]): Promise<Outcome> {
    const answer = changesCards(command)
      ? this.client.actTogether([command, ...more])
      : this.ask(command);
    const [sentAt, wouldWin] = [performance.now(), this.client.won];
    const outcome = await answer;
    // Most races end while someone is making a move. That is no fault, unless it was held up.
    const isPrompt = performance.now() - sentAt < SLOW_AFTER_MS;
    if (!outcome.ok && outcome.code === "game_over" && isPrompt && !wouldWin) this.stopFinishing();
    else this.explain(outcome, command);
    return outcome;
  }

  /** Shows a refusal. `command` is absent for a move that an earlier page left unsent. */
  explain(outcome: Outcome, command?: Command): void {
    if (outcome.ok) return;
    this.stopFinishing();
    const { code } = outcome;
    const play = command && isPlay(command) ? command : undefined;
    if (code === "game_over" && (!command || changesCards(command))) sayTooLate();
    else if (code && isRefusal(code)) this.board.refuse(code, play);
    else if (code) this.board.say(errorText(code));
  }

  play(play: Play): void {
    this.stopFinishing();
    if (this.client.waiting) this.sayWaiting();
    else if (play[0] === "deal" && this.shouldWarn()) void this.confirmDeal();
    else void this.send(play);
  }

  transfer(moves: Move[]): void {
    const view = this.client.state?.board;
    this.stopFinishing();
    const waits = this.client.waiting || !this.client.hasRoomFor(moves.length);
    if (waits) this.sayWaiting();
    if (waits || !view) return;
    const [now, rest] = splitAtNewCard(view, moves);
    const [first, ...more] = now;
    if (!first) return;
    this.interrupted = { moves: rest, columns: JSON.stringify(now.reduce(apply, view).columns) };
    this.board.showSteps(now, () => this.send(first, ...more));
  }

  undo(): void {
    const { state, info, outcomeUnknown } = this.client;
    this.stopFinishing();
    if (outcomeUnknown || state?.can_undo) this.undoOrRedo("undo");
    else this.board.refuse(info?.fair_undo && state?.last ? "undo_barred" : "nothing_to_undo");
  }

  redo(): void {
    const { state, outcomeUnknown } = this.client;
    this.stopFinishing();
    if (outcomeUnknown || state?.can_redo) this.undoOrRedo("redo");
    else this.board.say(errorText("nothing_to_redo"));
  }

  /** Shows the best hint, then the next best on each call until the cards move. */
  async hint(): Promise<void> {
    if (!this.client.info?.hints) return this.board.say(errorText("no_hints"));
    if (this.hints?.seq !== this.client.state?.seq) {
      const answer = this.send(["hint"]);
      const seq = this.client.state?.seq ?? 0;
      const outcome = await answer;
      if (!outcome.ok || seq !== this.client.state?.seq) return;
      const all = (outcome.hints ?? []).map((play, index) => ({
        play,
        purpose: outcome.purposes?.[index],
        moves: outcome.moves_needed?.[index],
      }));
      this.hints = { seq, all, shown: 0 };
    }
    if (this.hints) this.hints.shown++;
    const hint = this.shownHint();
    if (hint) this.board.showHint(hint.play, hint.purpose, hint.moves);
    else this.board.say(gettext("No useful move is left."));
  }

  /** Plays out a certain win, a move at a time so that it can be seen. */
  finish([move, ...rest]: Move[]): void {
    this.stopFinishing();
    // A sprint is won before the line ends.
    if (!move || this.client.won) return;
    this.finishing = window.setTimeout(() => this.finish(rest), FINISH_STEP_MS);
    void this.send(move);
  }

  stopFinishing(): void {
    clearTimeout(this.finishing);
  }

  /** Sends a command that cannot be predicted, one of a kind at a time, and says if it is slow. */
  private async ask(command: Command): Promise<Outcome> {
    const [kind] = command;
    const { offline, connection } = this.client;
    if (offline) this.board.say(offlineText(kind));
    else if (connection === "slow") this.sayWaiting();
    if (offline || this.asked.has(kind)) return { ok: false, code: null };
    this.asked.add(kind);
    const slowTimer = setTimeout(() => this.sayWaiting(), SLOW_AFTER_MS);
    const outcome = await this.client.act(command);
    clearTimeout(slowTimer);
    this.asked.delete(kind);
    return outcome;
  }

  private undoOrRedo(kind: "undo" | "redo"): void {
    const command: Command = [kind];
    const view = this.client.waiting ? null : this.client.predictBoard(command);
    if (view) {
      const more = Array.from({ length: this.client.stepsOf(kind) - 1 }, (): Command => [kind]);
      if (!this.client.hasRoomFor(more.length + 1)) this.sayWaiting();
      else if (more.length > 0) void this.send(command, ...more);
      else this.board.anticipate(view, () => this.send(command));
      return;
    }
    const { connection, outcomeUnknown } = this.client;
    const stalled = connection !== "open" && connection !== "connecting";
    if (stalled) this.sayWaiting();
    // Nothing moves, so the player will press again. Do not queue all those presses.
    if (!(stalled && outcomeUnknown)) void this.send(command);
  }

  private sayWaiting(): void {
    this.board.say(gettext("Waiting for the server…"));
  }

  private shownHint(): Hint | undefined {
    const { all = [], shown = 0 } = this.hints ?? {};
    return all[(shown - 1) % all.length];
  }

  private shouldWarn(): boolean {
    const { info, state } = this.client;
    // Never in a race, where the question would cost time against a rival.
    if (!state?.board || info?.rules.in_race || !preferences.get().warn_before_deal) return false;
    const hinted = this.hints?.seq === state.seq && this.shownHint()?.play[0] === "deal";
    return !hinted && hasUsefulMove(state.board);
  }

  private async confirmDeal(): Promise<void> {
    const seq = this.client.state?.seq;
    const agreed = await confirmDialog({
      title: gettext("Deal now?"),
      text: gettext("There is still a useful move on the table."),
      action: gettext("Deal anyway"),
    });
    if (agreed && seq === this.client.state?.seq) await this.send(["deal"]);
  }
}
