/** Each racer's accuracy. Showing this component asks the coach for it. */
import { useEffect, useState } from "preact/hooks";
import { gettext, ngettext } from "../i18n";
import { wholePercent } from "../percentages";
import type { RaceCoaching } from "../protocol.generated";
import { followJob, QUEUED } from "../ui/job";
import { JobProgress } from "../ui/job-progress";
import type { RoomProps } from "./client";
import { RacerName } from "./mark";
import type { Racer } from "./state";

export function Accuracies({ client, racers }: RoomProps & { racers: Racer[] }) {
  const [report, setReport] = useState<RaceCoaching>(QUEUED);
  function ask(): void {
    const form = new FormData();
    form.set("csrfmiddlewaretoken", client.page.csrf_token);
    void followJob(client.address("coach/"), form, setReport);
  }
  useEffect(ask, []);
  return (
    <section class="panel stack">
      <h2>{gettext("Accuracy")}</h2>
      <p class="muted small">
        {gettext("Out of 100: how near each racer came to the best play, given the cards seen.")}
      </p>
      <ul class="results-accuracies">
        {racers.map((racer) => {
          const accuracy = report.accuracies?.[racer.game ?? ""];
          return (
            <li key={racer.seat}>
              <a href={`/games/${racer.game}/coach/`}>
                <RacerName {...racer} />
              </a>
              <span class="muted small">
                <meter max={100} value={accuracy ?? 0} aria-hidden="true" />
                {ngettext("over %(count)s move", "over %(count)s moves", racer.standing.moves)}
              </span>
              <strong class="number">
                {accuracy === undefined ? "–" : wholePercent(accuracy, 100)}
              </strong>
            </li>
          );
        })}
      </ul>
      {report.status !== "done" && (
        <JobProgress report={report} doing={gettext("Weighing each decision…")} onRetry={ask} />
      )}
    </section>
  );
}
