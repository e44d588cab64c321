/** A drill: the visitor plays up to the next hidden card, and the coach judges their line. */
import { useLayoutEffect, useState } from "preact/hooks";
import type { Play } from "../../board/types";
import { gettext } from "../../i18n";
import type { DrillVerdict } from "../../protocol.generated";
import { Button, LinkButton } from "../../ui/buttons";
import { Template } from "../../ui/fragment";
import { followJob, type Job, QUEUED } from "../../ui/job";
import { JobProgress } from "../../ui/job-progress";
import { lossText } from "./lessons";
import { Moves } from "./moves";
import { formWith } from "./posting";
import { reasonText } from "./reasons";
import type { Study } from "./study";

function headline({ passed, chance, loss }: DrillVerdict): string {
  if (loss === null) return gettext("Here is the best line.");
  if (!passed) {
    return gettext("Not yet. That line takes your chance %(change)s.", {
      change: lossText({ chance, loss }),
    });
  }
  return loss === 0 ? gettext("Well played!") : gettext("Well played: that is nearly the best.");
}

function returnText(days: number | null): string {
  if (days === null) return gettext("You have learnt this one.");
  if (days === 1) return gettext("This drill comes back tomorrow.");
  return gettext("This drill comes back in %(days)s days.", { days });
}

function Verdict({ study, verdict }: { study: Study; verdict: DrillVerdict }) {
  const { best, loss, passed, reason, back_in_days: days } = verdict;
  const line = { from: 0, plays: best };
  return (
    <>
      <p>
        <strong class={passed ? "good-news" : undefined}>{headline(verdict)}</strong>{" "}
        {returnText(days)}
      </p>
      {reason && <p>{reasonText(reason, study.frameAt(0))}</p>}
      {loss !== 0 && (
        <div class="named-line">
          <h2>{gettext("Better line")}</h2>
          <Moves
            from={study.frameAt(0)}
            plays={best}
            reached={study.line?.plays === best ? study.playhead.step : undefined}
            onChoose={(count) => study.showLine(line, count)}
          />
        </div>
      )}
    </>
  );
}

export function Drill({ study }: { study: Study }) {
  const [tried, setTried] = useState<{ line: Play[]; report: Job } | null>(null);
  const verdict = tried?.report.verdict;
  function judge(line: Play[]): void {
    setTried({ line, report: QUEUED });
    const form = formWith({ line: JSON.stringify(line) });
    void followJob(location.pathname, form, (report) =>
      setTried((latest) => (latest?.line === line ? { line, report } : latest)),
    );
  }
  // Also after a verdict, which would otherwise seem to be about the new line.
  const ended = study.positionText === null ? study.line?.plays : undefined;
  useLayoutEffect(() => {
    if (ended && ended !== tried?.line && ended !== verdict?.best) judge(ended);
  }, [ended]);
  function tryAgain(): void {
    study.show(0);
    setTried(null);
  }
  return (
    <>
      <div class="stack" aria-live="polite">
        {!tried && (
          <p>
            {gettext(
              "Play up to the next hidden card. Any line nearly as good as the best passes.",
            )}
          </p>
        )}
        {tried && !verdict && (
          <JobProgress
            report={tried.report}
            doing={gettext("Weighing your line…")}
            onRetry={() => judge(tried.line)}
          />
        )}
        {verdict && <Verdict study={study} verdict={verdict} />}
      </div>
      {!tried && <Button onClick={() => judge([])}>{gettext("Show the answer")}</Button>}
      {verdict && (
        <>
          <LinkButton variant="primary" href="/drills/">
            {gettext("Next drill")}
          </LinkButton>
          <div class="row fill">
            <Button onClick={tryAgain}>{gettext("Try again")}</Button>
            <LinkButton href={`${study.home}analysis/`}>{gettext("Analyse")}</LinkButton>
          </div>
        </>
      )}
      <Template id="about" />
    </>
  );
}
