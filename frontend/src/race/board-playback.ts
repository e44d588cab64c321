/** Plays a watched board move by move when the server sends many moves at once. */
import { apply, refusal } from "../board/rules";
import type { BoardView, SeatBoard } from "../protocol.generated";

/** A board, and how many moves its racer had made by then. */
export type Frame = Pick<SeatBoard, "board" | "moves">;

const STEP_MS = { shortest: 100, longest: 400 };
/** A backlog is played within this time, if the shortest step allows. */
const CATCH_UP_MS = 8000;

/** The frames between two boards, or none if the steps do not lead from one to the other. */
function framesBetween(earlier: BoardView, { board, moves, steps }: SeatBoard): Frame[] {
  const frames: Frame[] = [];
  let view = { ...earlier, faces: board.faces };
  for (const step of steps) {
    if (refusal(view, step)) return [];
    view = apply(view, step);
    frames.push({ board: view, moves: moves - steps.length + frames.length + 1 });
  }
  return view.columns.join(";") === board.columns.join(";") ? frames.slice(0, -1) : [];
}

export class BoardPlayback {
  private latest: SeatBoard | undefined;
  private backlog: Frame[] = [];
  private stepMs = STEP_MS.longest;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly draw: (frame: Frame, motion: "move" | "none") => void) {}

  /** A seat's first board is drawn without animation. */
  take(board: SeatBoard): void {
    const before = this.latest;
    this.latest = board;
    if (before?.seat !== board.seat) {
      this.stop();
      this.draw(board, "none");
    } else if (before.seq !== board.seq || !this.backlog.length) {
      this.backlog.push(...framesBetween(before.board, board), board);
      const even = CATCH_UP_MS / this.backlog.length;
      this.stepMs = Math.min(Math.max(even, STEP_MS.shortest), STEP_MS.longest);
      if (this.timer === undefined) this.step();
    }
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.backlog = [];
  }

  private step(): void {
    const frame = this.backlog.shift();
    if (frame) this.draw(frame, "move");
    this.timer = this.backlog.length ? setTimeout(() => this.step(), this.stepMs) : undefined;
  }
}
