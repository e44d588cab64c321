/** An attempt at a puzzle. Moves show at once; the server sends turned cards and the verdict. */
import { apply } from "../../board/rules";
import type { BoardView, Move } from "../../board/types";
import { Observable } from "../../observable";
import type { PuzzlePage, PuzzleVerdict } from "../../protocol.generated";

/** Sends the moves so far, or asks for the solution. A string answer explains a refusal. */
export type Ask = (request: Move[] | "solution") => Promise<PuzzleVerdict | string>;

export type Phase = "playing" | "judging" | "solved" | "missed" | "solution" | "refused";

export class Attempt extends Observable {
  line: Move[];
  /** The server's latest answer. */
  verdict: PuzzleVerdict;
  /** Set while the solution is being shown. `line` is then the part of it shown so far. */
  solution: Move[] | null = null;
  /** Whether this try changed the rating. */
  justRated = false;
  refusal: string | null = null;

  /** How many moves a first try can no longer take back. */
  private committed: number;
  private unanswered = 0;
  private queue = Promise.resolve();

  constructor(
    readonly page: PuzzlePage,
    private readonly ask: Ask,
  ) {
    super();
    this.verdict = page.verdict;
    this.line = page.verdict.line;
    this.committed = page.verdict.committed;
  }

  get view(): BoardView {
    return this.line.reduce(apply, { ...this.page.opening, faces: this.verdict.faces });
  }

  get phase(): Phase {
    if (this.refusal) return "refused";
    if (this.solution) return this.unanswered ? "judging" : "solution";
    if (this.line.length < this.page.moves) return "playing";
    if (this.unanswered) return "judging";
    return this.verdict.solved ? "solved" : "missed";
  }

  get isFirstTry(): boolean {
    return this.verdict.first_solved === null;
  }

  /** Whether starting again would end a first try as a miss. */
  get isCommitted(): boolean {
    return this.isFirstTry && this.committed > 0;
  }

  get canUndo(): boolean {
    const free = this.phase !== "judging" && this.phase !== "refused";
    return free && this.line.length > (this.isFirstTry ? this.committed : 0);
  }

  play(move: Move): void {
    this.committed = Math.max(this.committed, this.line.length);
    this.line = [...this.line, move];
    this.send(this.line);
  }

  undo(): void {
    this.line = this.line.slice(0, -1);
    if (this.solution) {
      this.publish();
    } else {
      this.justRated = false;
      this.send(this.line);
    }
  }

  retry(): void {
    const begun = this.line.length > 0;
    this.line = [];
    this.solution = null;
    this.justRated = false;
    if (begun) this.send([]);
    else this.publish();
  }

  showSolution(): void {
    this.line = [];
    this.solution = [];
    this.send("solution");
  }

  /** The next move of the solution. */
  get upcoming(): Move | undefined {
    return this.solution?.[this.line.length];
  }

  advance(): void {
    if (this.upcoming) this.line = [...this.line, this.upcoming];
    this.publish();
  }

  /** Requests go one at a time, so that the server receives the moves in order. */
  private send(request: Move[] | "solution"): void {
    this.unanswered++;
    this.queue = this.queue.then(async () => {
      const answer = await this.ask(request);
      this.unanswered--;
      if (typeof answer === "string") this.refusal = answer;
      else this.receive(answer);
      if (request === "solution" && this.solution) this.solution = this.verdict.line;
      this.publish();
    });
    this.publish();
  }

  private receive(verdict: PuzzleVerdict): void {
    this.justRated ||= this.isFirstTry && verdict.first_solved !== null;
    const faces = verdict.faces.map((face, id) => face ?? this.verdict.faces[id] ?? null);
    this.verdict = { ...verdict, faces };
  }
}
