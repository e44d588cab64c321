/** The page's state: the open question, the answers so far, and the position shown. */
import { positionText } from "../../board/notation";
import type { BoardView, Play } from "../../board/types";
import { Observable } from "../../observable";
import type { Lesson, Recording, StudyPage, VariationInfo } from "../../protocol.generated";
import { Playhead } from "../../replay/playhead";
import { framesOf, withPace } from "../../replay/recording";
import { followJob, type Job, QUEUED } from "../../ui/job";
import { Evaluation } from "./evaluation";
import { formWith } from "./posting";
import { stepsOf, timedSteps } from "./steps";
import type { Position } from "./url-hash";
import { startsWith, Variations } from "./variations";

/** Each question is also the last part of a URL. */
export type Question = StudyPage["kind"];
export type JobKind = "coach" | "review" | "solution";

/** Moves that leave the game at one of its steps. */
export interface Line {
  from: number;
  plays: Play[];
  variation?: VariationInfo;
  /** Set if they are the game's own moves, without those that were undone. */
  asPlayed?: boolean;
}

export const isForSolver = (question: Question) => question === "review" || question === "solution";

export class Study extends Observable {
  question: Question;
  readonly reports: Partial<Record<JobKind, Job>> = {};
  /** The line shown instead of the game, if any. */
  line: Line | null = null;
  /** The lesson whose two tables are shown instead of the board, if any. */
  comparison: Lesson | null = null;
  readonly playhead = new Playhead([]);
  readonly evaluation = new Evaluation();
  readonly variations: Variations;
  /** The game's tables: the opening, then one after each action. */
  readonly frames: BoardView[];
  /** The address of the game or the position, to which a question can be added. */
  readonly home: string;
  private lineFrames: BoardView[] = [];
  /** The position that the URL named, until the answer that it may refer to has come. */
  private linked: Position | null = null;

  constructor(readonly data: StudyPage) {
    super();
    const { kind, findings, coaching, teaching, subject } = data;
    this.question = kind;
    this.frames = framesOf(data);
    this.home = subject.game ? `/games/${subject.game}/` : `/positions/${subject.position}/`;
    this.variations = new Variations(data);
    if (findings || coaching) {
      const answers = { findings, coaching, ...(teaching && { teaching }) };
      this.reports[kind as JobKind] = { ...QUEUED, status: "done", ...answers };
    }
    this.load(null, 0);
    this.playhead.subscribe(() => {
      this.comparison = null;
      const wanted = this.question === "analysis" && !this.playhead.playing;
      this.evaluation.follow(wanted ? this.positionText : null);
      this.publish();
    });
  }

  /** The step of the game that is on the board, or that the line on the board starts from. */
  get step(): number {
    return this.line?.from ?? this.playhead.step;
  }

  /** The moves of the line that have been played on the board. */
  get playedOfLine(): Play[] {
    return this.line?.plays.slice(0, this.playhead.step) ?? [];
  }

  /** In an address, `into` counts moves of the line that was not played. */
  get position(): Position {
    const { line, step } = this;
    return line && !line.asPlayed ? { step, into: this.playedOfLine.length } : { step };
  }

  get view(): BoardView {
    return (this.line ? this.lineFrames : this.frames)[this.playhead.step] ?? this.data.opening;
  }

  /** Null if the board has come to a card that is still hidden. */
  get positionText(): string | null {
    return positionText(this.view, this.data.suits);
  }

  frameAt(step: number): BoardView {
    return this.frames[step] ?? this.data.opening;
  }

  /** The solver's win, if it has been asked for and found. */
  get winningLine(): Line | null {
    const { findings } = this.reports[this.question === "solution" ? "solution" : "review"] ?? {};
    return findings?.line.length ? { from: findings.last_chance ?? 0, plays: findings.line } : null;
  }

  /** Shows the `linked` position, or else the move that the answer is about. */
  open(question: Question, linked: Position | null = null): void {
    this.question = question;
    this.linked = linked;
    if (linked || question !== "analysis") this.show(linked?.step ?? this.step);
    else this.playhead.seek(this.playhead.step);
    if ((question === "coach" || isForSolver(question)) && !this.reports.coach) this.ask("coach");
    if (isForSolver(question) && !this.reports[question]) this.ask(question);
    else this.showAnswer();
  }

  ask(kind: JobKind): void {
    void followJob(`${this.home}${kind}/`, formWith(), (report) => {
      this.reports[kind] = report;
      if (report.status === "done" && kind === this.question) this.showAnswer();
      this.publish();
    });
  }

  show(step: number): void {
    if (this.line) this.load(null, step);
    else this.playhead.seek(step);
  }

  /** Shows the table after that many of a line's moves. */
  showLine(line: Line, into: number): void {
    this.load(line, into);
  }

  playLine(line: Line): void {
    this.load(line, 0);
    this.playhead.toggle();
  }

  showVariation(variation: VariationInfo, into: number): void {
    this.load({ from: variation.step, plays: variation.plays, variation }, into);
  }

  compare(lesson: Lesson): void {
    this.show(lesson.step);
    this.comparison = lesson;
    this.publish();
  }

  /** The visitor's own moves. Those that leave the line on the board make a variation. */
  play(plays: Play[]): void {
    const { line, step, playhead, data } = this;
    const ahead = line?.plays ?? data.actions.map(([, action]) => action as Play);
    const whole = [...this.playedOfLine, ...plays];
    if (data.kind === "drill") {
      this.load({ from: 0, plays: whole }, whole.length);
    } else if (startsWith(ahead.slice(playhead.step), plays)) {
      playhead.seek(playhead.step + plays.length);
    } else {
      // A shared position keeps its analysis to itself until it is asked for.
      if (data.subject.game) this.question = "analysis";
      this.showVariation(this.variations.holding(step, whole, line?.variation), whole.length);
    }
  }

  /** Steps back, and shortens the visitor's variation if the board was at its end. */
  takeBack(): void {
    const { line, playhead } = this;
    const atEnd = playhead.step === playhead.steps;
    playhead.stepBy(-1);
    const variation = line?.variation;
    const wouldLoseNote = variation?.note && playhead.step === 0;
    if (!variation || variation.author !== null || !atEnd || wouldLoseNote) return;
    this.shorten(variation, playhead.step);
  }

  /** With no move left, the variation is deleted. */
  shorten(variation: VariationInfo, length: number): void {
    this.variations.change(variation, { plays: variation.plays.slice(0, length) });
    if (length > 0) this.showVariation(variation, length);
    else this.show(variation.step);
  }

  /** The move to point out on the board: the next one, unless it is part of a transfer. */
  get upcoming(): Play | null {
    const { line, playhead, question, data } = this;
    if (playhead.playing || question === "replay") return null;
    if (line) {
      const [next] = stepsOf(this.view, line.plays.slice(playhead.step, playhead.step + 64));
      return next?.end === 1 ? next.play : null;
    }
    const action = data.actions[playhead.step]?.[1];
    return action && action[0] !== "undo" && question !== "analysis" ? action : null;
  }

  private showAnswer(): void {
    const { linked, question, winningLine, reports } = this;
    const lesson = reports.coach?.teaching?.lessons.find(({ step }) => step === linked?.step);
    const better = lesson && { from: lesson.step, plays: lesson.better };
    const line = isForSolver(question) ? winningLine : question === "coach" && better;
    if (!line) return;
    if (!linked) {
      if (question === "solution") this.playLine(line);
      else this.show(line.from);
    } else if (linked.into !== undefined && linked.step === line.from) {
      this.showLine(line, linked.into);
    }
  }

  private load(line: Line | null, step: number): void {
    this.line = line;
    this.playhead.beforeStart = line && (() => this.show(line.from - 1));
    if (line) {
      const opening = this.frameAt(line.from);
      const recording: Recording = { opening, actions: timedSteps(opening, line.plays) };
      this.lineFrames = framesOf(recording);
      this.playhead.load([recording], { timed: false, step });
    } else {
      const { recording, timed } = withPace(this.data);
      this.playhead.load([recording], { timed, step });
    }
  }
}
