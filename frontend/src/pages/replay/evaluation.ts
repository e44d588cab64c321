/** What the worker makes of the position on the board, as its search deepens. */
import { Observable } from "../../observable";
import type { EvaluationReport } from "../../protocol.generated";
import { ask, type Failure } from "../../ui/job";
import { inTurn, post } from "./posting";

/** Positions that are only stepped through are not asked about. */
const SETTLE_MS = 200;
const FIRST_POLL_MS = 150;
const POLL_MS = 700;
/** A worker that says nothing for this long is absent, or is still starting. */
const PATIENCE_MS = 15_000;
const LATE_POLL_MS = 3000;
const BUSY: Failure = { error: "unavailable", unreachable: false };

export class Evaluation extends Observable {
  failure: Failure | null = null;
  private position: string | null = null;
  private readonly reports = new Map<string, EvaluationReport>();
  private timer: number | undefined;
  /** Counts the positions followed, so that a late answer about an earlier one is ignored. */
  private round = 0;

  get report(): EvaluationReport | undefined {
    return this.reports.get(this.position ?? "");
  }

  follow(position: string | null): void {
    if (position === this.position) return;
    this.position = position;
    this.start();
  }

  /** Asks again if the search stopped short. */
  resume(): void {
    if (this.failure || this.report?.goes_on === false) this.start();
  }

  start(): void {
    const { position, report } = this;
    const round = ++this.round;
    clearTimeout(this.timer);
    this.failure = null;
    this.publish();
    if (!position || (report && report.depth === report.depths)) return;
    const address = `/positions/${position}/lines/`;
    let patientUntil = performance.now() + PATIENCE_MS;
    const receive = (answer: EvaluationReport | Failure) => {
      if (round !== this.round) return;
      if ("unreachable" in answer) return this.fail(answer);
      if (answer.depth !== this.report?.depth) patientUntil = performance.now() + PATIENCE_MS;
      this.reports.set(position, answer);
      const isLate = performance.now() > patientUntil;
      this.failure = isLate || !(answer.goes_on || answer.outlook) ? BUSY : null;
      this.publish();
      if (!answer.goes_on) return;
      const poll = () => ask<EvaluationReport>(address).then(receive);
      const pause = answer.outlook ? POLL_MS : FIRST_POLL_MS;
      this.timer = window.setTimeout(poll, isLate ? LATE_POLL_MS : pause);
    };
    const begin = () => inTurn(() => post<EvaluationReport>(address)).then(receive);
    this.timer = window.setTimeout(begin, SETTLE_MS);
  }

  private fail(failure: Failure): void {
    this.failure = failure;
    this.publish();
  }
}
