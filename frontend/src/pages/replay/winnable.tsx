/** The coach's line on whether the game could have been won, with every card known. */
import { gettext, interpolate, ngettext } from "../../i18n";
import type { Findings } from "../../protocol.generated";
import { Button } from "../../ui/buttons";
import { JobProgress } from "../../ui/job-progress";
import { PlayOn } from "./play-on";
import type { Study } from "./study";

export function Winnable({ study }: { study: Study }) {
  const kind = study.question === "solution" ? "solution" : "review";
  const [report, line] = [study.reports[kind], study.winningLine];
  if (!report) {
    return (
      <Button variant="quiet small" icon="hint" onClick={() => study.open("review")}>
        {gettext("Could it have been won?")}
      </Button>
    );
  }
  if (!report.findings) {
    const doing = gettext("Looking for wins…");
    return <JobProgress report={report} doing={doing} onRetry={() => study.ask(kind)} />;
  }
  function watch(): void {
    study.open(kind);
    if (line) study.playLine(line);
  }
  return (
    <>
      <p class="coach-winnable">{conclusion(report.findings)}</p>
      {line && study.line?.plays === line.plays ? (
        <PlayOn study={study} variant="small" />
      ) : (
        line && (
          <Button variant="small" onClick={watch}>
            {gettext("Watch the winning line")}
          </Button>
        )
      )}
    </>
  );
}

function conclusion({ line, verdicts, last_chance }: Findings): string {
  const count = line.length;
  if (!verdicts && count) {
    return ngettext(
      "With every card known, it can be won in %(count)s move.",
      "With every card known, it can be won in %(count)s moves.",
      count,
    );
  }
  if (!verdicts || last_chance === null) return gettext("No win was found, even from the start.");
  if (!count) {
    return verdicts.includes("none")
      ? gettext("Undo got this game out of trouble, and it was won.")
      : gettext("This game was won. No losing move was found.");
  }
  const move = (last_chance ?? 0) + 1;
  if (move >= verdicts.length) {
    return gettext("With every card known, a win was still there when the game ended.");
  }
  const text =
    verdicts[move] === "none"
      ? gettext("With every card known, the last win found is from before move %(move)s.")
      : gettext("With every card known, a win was still there at move %(move)s, or even later.");
  return interpolate(text, { move });
}
