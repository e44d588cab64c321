import { gettext } from "../i18n";
import type { ErrorCode } from "../protocol.generated";
import { Button } from "./buttons";
import { errorText, noConnectionText } from "./errors";
import { formatDuration } from "./format";
import type { Failure, Job } from "./job";

interface Props {
  report: Job;
  /** The label once the job has started. */
  doing: string;
  onRetry(): void;
}

/** How long the queue is expected to take, unless that is too short to mention. */
export function waitText({ wait_seconds: seconds = 0 }: Job): string | null {
  if (seconds < 5) return null;
  const unit = seconds < 60 ? 10 : 60; // Round up, since it is an estimate.
  const wait = formatDuration(Math.ceil(seconds / unit) * unit * 1000);
  return gettext("In the queue: about %(wait)s.", { wait });
}

/** Why a job failed, or null if it has not. */
export function failureText({
  error,
  unreachable,
}: Pick<Job, "error" | "unreachable">): string | null {
  return error && (unreachable ? noConnectionText() : errorText(error));
}

export function AnalysisFailure({ failure, onRetry }: { failure: Failure; onRetry(): void }) {
  const texts: Partial<Record<ErrorCode, string>> = {
    too_fast: gettext("You have asked for many analyses. Try again a little later."),
    not_finished: gettext("This is a game that you are still playing. Finish it first."),
  };
  return (
    <>
      <p role="alert">{texts[failure.error] ?? failureText(failure)}</p>
      <Button onClick={onRetry}>{gettext("Try again")}</Button>
    </>
  );
}

/** How far a job has got or, if it failed, why. */
export function JobProgress({ report, doing, onRetry }: Props) {
  const { error, started, percent, unreachable } = report;
  if (error) {
    return <AnalysisFailure failure={{ error, unreachable: !!unreachable }} onRetry={onRetry} />;
  }
  const stage = started ? doing : (waitText(report) ?? gettext("In the queue…"));
  return (
    <label class="job-progress">
      {unreachable ? gettext("Connection lost. Reconnecting…") : stage}
      <progress key={started} {...(started && { value: percent })} max={100} />
    </label>
  );
}
