/** A finished game: the question that is open, the answers so far, and what is on the board. */
import type { BoardView, Play } from "../../board/types";
import { gettext } from "../../i18n";
import { Observable } from "../../observable";
import type { JobReport, StudyPage } from "../../protocol.generated";
import { framesOf, paced, withPace } from "../../replay/recording";
import { mountReplay, type Replay } from "../../replay/replay";
import { followJob, QUEUED } from "../../ui/job";

/** Each has an address of that name, beside the others. */
export type Question = StudyPage["kind"];

/** Other moves than the game's, from one of its steps. */
export interface Line {
  from: number;
  plays: Play[];
}

/** A line of a few moves is played slowly, and a long one faster. */
const pacedLine = ({ plays }: Line) => paced(plays, Math.max(400, 1000 - 20 * plays.length));

export class Study extends Observable {
  question: Question = "replay";
  readonly reports: Partial<Record<Question, JobReport>> = {};
  /** On the board in place of the game. */
  line: Line | null = null;
  replay: Replay;
  /** The game's tables: the opening, then one after each action. */
  readonly frames: BoardView[];

  constructor(
    readonly data: StudyPage,
    private readonly stage: HTMLElement,
    private readonly form: HTMLFormElement,
  ) {
    super();
    this.frames = framesOf(data);
    const { kind, findings, coaching } = data;
    if (findings || coaching)
      this.reports[kind] = { ...QUEUED, status: "done", findings, coaching };
    this.replay = this.mount();
  }

  /** The step of the game that is on the board, or that the line on the board starts from. */
  get step(): number {
    return this.line?.from ?? this.replay.playhead.step;
  }

  get report(): JobReport {
    return this.reports[this.question] ?? QUEUED;
  }

  open(question: Question): void {
    this.question = question;
    if (this.line) this.show(this.step);
    if (question !== "replay" && !this.reports[question]) this.ask();
    this.publish();
  }

  ask(): void {
    const { question } = this;
    void followJob(`../${question}/`, new FormData(this.form), (report) => {
      this.reports[question] = report;
      this.publish();
    });
  }

  show(step: number): void {
    if (this.line) this.remount(null);
    this.replay.playhead.seek(step);
  }

  playOut(line: Line): void {
    this.remount(line);
    this.replay.playhead.toggle();
  }

  private remount(line: Line | null): void {
    this.replay.destroy();
    this.line = line;
    this.replay = this.mount();
  }

  private mount(): Replay {
    const { data, line } = this;
    const opening = this.frames[line?.from ?? 0] ?? data.opening;
    const { recording, timed } = line
      ? { recording: { opening, actions: pacedLine(line) }, timed: false }
      : withPace(data);
    const replay = mountReplay(this.stage, {
      recordings: [{ ...recording, label: document.title }],
      timed,
    });
    const { playhead, viewers } = replay;
    if (line) replay.annotate({ picture: null, at: () => gettext("These moves were not played.") });
    playhead.subscribe(() => {
      const next = recording.actions[playhead.step]?.[1];
      const pointed = this.question !== "replay" && !playhead.playing && next?.[0] !== "undo";
      viewers[0]?.showHint(pointed ? ((next as Play | undefined) ?? null) : null);
      this.publish();
    });
    return replay;
  }
}
