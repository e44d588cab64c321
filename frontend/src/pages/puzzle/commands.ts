import type { Board, Play } from "../../board/types";
import { gettext } from "../../i18n";
import { confirmDialog } from "../../ui/dialog";
import type { Sitting } from "./sitting";

/** Each move of the solution is pointed out, and then played. */
const POINT_AFTER_MS = 450;
const PLAY_AFTER_MS = 1300;

export class PuzzleCommands {
  readonly nextAddress: string;
  private timers: number[] = [];
  private playsItself = false;

  constructor(
    private readonly sitting: Sitting,
    private readonly board: Board,
  ) {
    const { practising } = sitting.page;
    this.nextAddress = practising ? `/puzzles/?goal=${practising}` : "/puzzles/";
    sitting.subscribe(() => this.pace());
  }

  play(play: Play): void {
    if (play[0] === "move") this.sitting.play(play);
  }

  undo(): void {
    const { sitting, board } = this;
    this.playsItself = false;
    if (sitting.canUndo) sitting.undo();
    else if (sitting.line.length === 0) board.refuse("nothing_to_undo");
    else if (sitting.phase === "playing") {
      board.say(gettext("On a first try, only your latest move can be undone."));
    }
  }

  forward(): void {
    this.playsItself = false;
    this.sitting.advance();
  }

  async retry(): Promise<void> {
    const agreed = !this.sitting.isCommitted || (await giveUp(gettext("Try again")));
    if (!agreed) return;
    this.sitting.retry();
    this.board.focus();
  }

  async showSolution(): Promise<void> {
    if (this.sitting.isFirstTry && !(await giveUp(gettext("Show the solution")))) return;
    this.playsItself = true;
    this.sitting.showSolution();
  }

  next(): void {
    if (!this.sitting.isFirstTry) location.assign(this.nextAddress);
  }

  private pace(): void {
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
    const { upcoming } = this.sitting;
    if (!upcoming) return;
    this.timers.push(window.setTimeout(() => this.board.showHint(upcoming), POINT_AFTER_MS));
    if (this.playsItself) {
      this.timers.push(window.setTimeout(() => this.sitting.advance(), PLAY_AFTER_MS));
    }
  }
}

function giveUp(action: string): Promise<boolean> {
  const text = gettext("The puzzle will count as missed for your rating.");
  return confirmDialog({ title: gettext("End your first try?"), text, action });
}
