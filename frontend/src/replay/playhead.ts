import { Observable } from "../observable";
import type { Recording } from "../protocol.generated";

/** Longer pauses between moves are cut to this. */
const MAX_WAIT_MS = 4000;

/** The current position in one or more recordings that share a clock. */
export class Playhead extends Observable {
  /** How many actions have been played, over all the recordings. */
  step = 0;
  timeMs = 0;
  speed = 1;
  playing = false;
  /** How many actions of each recording have been played. */
  played: number[] = [];
  /** False for made-up times. Actions that then share a time are stepped over together. */
  timed = true;
  /** Called instead, for a step back from the start. */
  beforeStart: (() => void) | null = null;

  private moments: { at: number; recording: number }[] = [];

  constructor(recordings: Recording[]) {
    super();
    this.load(recordings);
  }

  /** Pauses at a step of other recordings. */
  load(recordings: Recording[], { timed = true, step = 0 } = {}): void {
    this.timed = timed;
    this.played = recordings.map(() => 0);
    this.moments = recordings
      .flatMap(({ actions }, recording) => actions.map(([at]) => ({ at, recording })))
      .sort((a, b) => a.at - b.at);
    this.seek(step);
  }

  get steps(): number {
    return this.moments.length;
  }

  /** Pauses at a step. */
  seek(step: number): void {
    this.playing = false;
    this.goTo(Math.min(Math.max(step, 0), this.steps));
    this.timeMs = this.moments[this.step - 1]?.at ?? 0;
    this.publish();
  }

  stepBy(way: 1 | -1): void {
    const at = (step: number) => this.moments[step]?.at ?? Number.NaN;
    let step = this.step + way;
    while (!this.timed && at(step - 1) === at(step)) step += way;
    if (step < 0 && this.beforeStart) this.beforeStart();
    else this.seek(step);
  }

  toggle(): void {
    if (!this.playing && this.step === this.steps) this.seek(0);
    this.playing = !this.playing && this.steps > 0;
    this.publish();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.publish();
  }

  /** Advances playback by `elapsedMs` of real time. */
  advance(elapsedMs: number): void {
    const next = this.moments[this.step];
    if (!this.playing || !next) return;
    this.timeMs = Math.max(this.timeMs, next.at - MAX_WAIT_MS) + elapsedMs * this.speed;
    let { step } = this;
    while ((this.moments[step]?.at ?? Number.POSITIVE_INFINITY) <= this.timeMs) step++;
    if (step === this.steps) {
      this.seek(step);
    } else {
      if (step !== this.step) this.goTo(step);
      this.publish();
    }
  }

  private goTo(step: number): void {
    const played = this.played.map(() => 0);
    for (const { recording } of this.moments.slice(0, step)) {
      played[recording] = (played[recording] ?? 0) + 1;
    }
    this.step = step;
    this.played = played;
  }
}
