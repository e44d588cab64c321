import type { Board, Play } from "../../board/types";
import { gettext } from "../../i18n";
import { confirmDialog } from "../../ui/dialog";
import type { Attempt } from "./attempt";

/** Each move of the solution is pointed out, and then played. */
const POINT_AFTER_MS = 450;
const PLAY_AFTER_MS = 1300;

export class PuzzleCommands {
  readonly nextAddress: string;
  private timers: number[] = [];
  private autoplay = false;

  constructor(
    private readonly attempt: Attempt,
    private readonly board: Board,
  ) {
    const { practising } = attempt.page;
    this.nextAddress = practising ? `/puzzles/?goal=${practising}` : "/puzzles/";
    attempt.subscribe(() => this.scheduleSolution());
  }

  play(play: Play): void {
    if (play[0] === "move") this.attempt.play(play);
  }

  undo(): void {
    const { attempt, board } = this;
    this.autoplay = false;
    if (attempt.canUndo) attempt.undo();
    else if (attempt.line.length === 0) board.refuse("nothing_to_undo");
    else if (attempt.phase === "playing") {
      board.say(gettext("On a first try, only your latest move can be undone."));
    }
  }

  forward(): void {
    this.autoplay = false;
    this.attempt.advance();
  }

  async retry(): Promise<void> {
    const agreed = !this.attempt.isCommitted || (await giveUp(gettext("Try again")));
    if (!agreed) return;
    this.attempt.retry();
    this.board.focus();
  }

  async showSolution(): Promise<void> {
    if (this.attempt.isFirstTry && !(await giveUp(gettext("Show the solution")))) return;
    this.autoplay = true;
    this.attempt.showSolution();
  }

  next(): void {
    if (!this.attempt.isFirstTry) location.assign(this.nextAddress);
  }

  private scheduleSolution(): void {
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
    const { upcoming } = this.attempt;
    if (!upcoming) return;
    this.timers.push(window.setTimeout(() => this.board.showHint(upcoming), POINT_AFTER_MS));
    if (this.autoplay) {
      this.timers.push(window.setTimeout(() => this.attempt.advance(), PLAY_AFTER_MS));
    }
  }
}

function giveUp(action: string): Promise<boolean> {
  const text = gettext("The puzzle will count as missed for your rating.");
  return confirmDialog({ title: gettext("End your first try?"), text, action });
}
