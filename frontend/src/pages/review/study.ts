/** A review or a solution: what the solver found, and which line is on the board. */
import type { BoardView, Play } from "../../board/types";
import { Observable } from "../../observable";
import type { JobReport, StudyPage } from "../../protocol.generated";
import { framesOf, paced, withPace } from "../../replay/recording";
import { mountReplay, type Replay } from "../../replay/replay";
import { followJob, QUEUED } from "./job";

export type Track = "game" | "line";

export class Study extends Observable {
  report: JobReport = QUEUED;
  track: Track = "game";
  /** The game's tables: the opening, then one after each action. */
  readonly frames: BoardView[];

  private replay: Replay | undefined;

  constructor(
    readonly data: StudyPage,
    private readonly stage: HTMLElement,
    private readonly form: HTMLFormElement,
  ) {
    super();
    this.frames = framesOf(data);
    const { kind, findings } = data;
    if (findings) {
      this.hear({ ...QUEUED, status: "done", findings });
    } else {
      this.show(kind === "review" ? "game" : "line", 0);
      this.ask();
    }
  }

  /** The step of the game at which the line branches off. */
  get fork(): number {
    return this.report.findings?.last_chance ?? 0;
  }

  /** The step of the game that is on the board, or that the line on the board starts from. */
  get step(): number {
    return this.track === "game" ? (this.replay?.playhead.step ?? 0) : this.fork;
  }

  /** The action after which no win was found. */
  get mistake(): Play | null {
    const { line = [], verdicts = [] } = this.report.findings ?? {};
    const action = this.data.actions[this.fork]?.[1];
    const lost = line.length > 0 && verdicts[this.fork + 1] === "none";
    return lost && action && action[0] !== "undo" ? action : null;
  }

  ask(): void {
    void followJob(location.pathname, new FormData(this.form), (report) => this.hear(report));
  }

  show(track: Track, step: number): void {
    if (!this.replay || track !== this.track) this.mount(track);
    this.replay?.playhead.seek(step);
  }

  private hear(report: JobReport): void {
    this.report = report;
    if (report.findings && this.data.kind === "solution") {
      this.mount("line").playhead.toggle();
    } else if (report.findings && !this.replay?.playhead.step) {
      this.show("game", report.findings.line.length ? this.fork : 0);
    }
    this.publish();
  }

  private mount(track: Track): Replay {
    const opening = this.frames[this.fork] ?? this.data.opening;
    const line = { opening, actions: paced(this.report.findings?.line ?? []) };
    const { recording, timed } =
      track === "game" ? withPace(this.data) : { recording: line, timed: false };
    this.replay?.destroy();
    this.track = track;
    this.stage.classList.remove("study-mistake");
    const replay = mountReplay(this.stage, {
      recordings: [{ ...recording, label: document.title }],
      timed,
    });
    const { playhead, viewers } = replay;
    playhead.subscribe(() => {
      const next = recording.actions[playhead.step]?.[1];
      const pointed = !playhead.playing && next && next[0] !== "undo";
      viewers[0]?.showHint(pointed ? next : null);
      const atMistake = track === "game" && playhead.step === this.fork && this.mistake !== null;
      this.stage.classList.toggle("study-mistake", atMistake);
      this.publish();
    });
    this.replay = replay;
    return replay;
  }
}
