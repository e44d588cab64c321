/** What the worker makes of the position on the board, as its search deepens. */
import { Observable } from "../../observable";
import type { EvaluationReport } from "../../protocol.generated";
import { ask, type Failure } from "../../ui/job";
import { post } from "./posting";

/** Positions that are only stepped through are not asked about. */
const SETTLE_MS = 200;
const FIRST_POLL_MS = 150;
const POLL_MS = 700;
/** A worker that says nothing for this long is absent. */
const PATIENCE_MS = 15_000;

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
      this.publish();
      if (!answer.goes_on) return;
      if (performance.now() > patientUntil) {
        return this.fail({ error: "unavailable", unreachable: false });
      }
      const poll = () => ask<EvaluationReport>(address).then(receive);
      this.timer = window.setTimeout(poll, answer.outlook ? POLL_MS : FIRST_POLL_MS);
    };
    this.timer = window.setTimeout(() => post<EvaluationReport>(address).then(receive), SETTLE_MS);
  }

  private fail(failure: Failure): void {
    this.failure = failure;
    this.publish();
  }
}
