import { gettext } from "../i18n";
import type { JobReport } from "../protocol.generated";
import { Button } from "./buttons";
import { errorText } from "./errors";

interface Props {
  report: JobReport;
  /** What the worker is said to do, once it has begun. */
  doing: string;
  onRetry(): void;
}

/** How far a job has got or, if it failed, why. */
export function JobProgress({ report: { error, started, percent }, doing, onRetry }: Props) {
  if (error) {
    const tooMany = gettext("You have asked for many analyses. Try again a little later.");
    return (
      <>
        <p role="alert">{error === "too_fast" ? tooMany : errorText(error)}</p>
        <Button onClick={onRetry}>{gettext("Try again")}</Button>
      </>
    );
  }
  return (
    <label class="job-progress">
      {started ? doing : gettext("Waiting for its turn…")}
      <progress key={started} {...(started && { value: percent })} max={100} />
    </label>
  );
}
