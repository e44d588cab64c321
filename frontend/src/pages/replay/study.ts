/** The replay page's state: the open question, the answers so far, and the position shown. */
import { apply } from "../../board/rules";
import type { BoardView, Play } from "../../board/types";
import { gettext } from "../../i18n";
import { Observable } from "../../observable";
import type { StudyPage } from "../../protocol.generated";
import { framesOf, paced, withPace } from "../../replay/recording";
import { mountReplay, type Replay } from "../../replay/replay";
import { followJob, type Job, QUEUED } from "../../ui/job";
import { type Line, linesOf, type Position } from "./url-hash";

/** Each question is also the last part of a URL. */
export type Question = StudyPage["kind"];

/** A line of a few moves is played slowly, and a long one faster. */
const pacedLine = ({ plays }: Line) => paced(plays, Math.max(400, 1000 - 20 * plays.length));

export class Study extends Observable {
  question: Question = "replay";
  readonly reports: Partial<Record<Question, Job>> = {};
  /** The line shown instead of the game, if any. */
  line: Line | null = null;
  replay: Replay;
  /** The game's tables: the opening, then one after each action. */
  readonly frames: BoardView[];
  /** The position that the URL named when this question was opened. */
  private linked: Position | null = null;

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

  /** The moves of the line that have been played on the board. */
  get playedOfLine(): Play[] {
    return this.line?.plays.slice(0, this.replay.playhead.step) ?? [];
  }

  get position(): Position {
    return this.line ? { step: this.step, into: this.playedOfLine.length } : { step: this.step };
  }

  /** The board after a step of the game, followed by `plays`. */
  tableAt(step: number, plays: Play[]): BoardView | undefined {
    const frame = this.frames[step];
    return frame && plays.reduce((view, play) => apply(view, play), frame);
  }

  get report(): Job {
    return this.reports[this.question] ?? QUEUED;
  }

  /** Shows the `linked` position, or else the move that the answer is about. */
  open(question: Question, linked: Position | null = null): void {
    this.question = question;
    this.linked = linked;
    this.show(linked?.step ?? this.step);
    if (question !== "replay" && !this.reports[question]) this.ask();
    else this.showAnswer();
  }

  ask(): void {
    const { question } = this;
    void followJob(`../${question}/`, new FormData(this.form), (report) => {
      this.reports[question] = report;
      if (report.status === "done" && question === this.question) this.showAnswer();
      this.publish();
    });
  }

  show(step: number): void {
    if (this.line) this.remount(null);
    this.replay.playhead.seek(step);
  }

  playLine(line: Line): void {
    this.remount(line);
    this.replay.playhead.toggle();
  }

  private showAnswer(): void {
    const { linked, question } = this;
    const lines = linesOf(this.report);
    if (linked) {
      const line = lines.find(({ from }) => from === linked.step);
      if (!line || linked.into === undefined) return;
      this.remount(line);
      this.replay.playhead.seek(linked.into);
    } else if (lines[0] && question === "review") {
      this.show(lines[0].from);
    } else if (lines[0] && question === "solution") {
      this.playLine(lines[0]);
    }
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
