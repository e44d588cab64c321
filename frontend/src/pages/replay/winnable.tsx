/** "Could it have been won?": what the solver finds, with every card known. */
import { gettext, interpolate, ngettext } from "../../i18n";
import type { Findings } from "../../protocol.generated";
import { Button } from "../../ui/buttons";
import { LineSwitch, PlayOn, playName, useTimeline, Waiting } from "./panel-parts";
import type { Study } from "./study";
import { verdictAnnotation } from "./verdicts";

type Props = { study: Study; findings: Findings };

export function Winnable({ study }: { study: Study }) {
  const { findings } = study.report;
  const Answer = study.question === "review" ? Review : Solution;
  return (
    <>
      <h2>{gettext("Could it have been won?")}</h2>
      <div class="stack" aria-live="polite">
        {findings ? (
          <p class="study-verdict">{conclusion(findings)}</p>
        ) : (
          <Waiting study={study} doing={gettext("Looking for wins…")} />
        )}
      </div>
      {findings && <Answer study={study} findings={findings} />}
      <p class="help">
        {gettext(
          "The solver sees the hidden cards, so it finds wins that nobody could have foreseen. When it finds none, there may still be one.",
        )}
      </p>
    </>
  );
}

function Review({ study, findings }: Props) {
  const { line: plays, verdicts = [] } = findings;
  const from = findings.last_chance ?? 0;
  const [view, played, better] = [study.frames[from], study.data.actions[from]?.[1], plays[0]];
  useTimeline(study, () => verdictAnnotation(verdicts));
  const here = study.step === from;
  return (
    <>
      {better && !here && (
        <Button onClick={() => study.show(from)}>{gettext("Show that position")}</Button>
      )}
      {here &&
        view &&
        better &&
        played &&
        played[0] !== "undo" &&
        verdicts[from + 1] === "none" && (
          <dl class="study-moves">
            <dt class="none">{gettext("Played")}</dt>
            <dd>{playName(view, played)}</dd>
            <dt class="win">{gettext("Better")}</dt>
            <dd>{playName(view, better)}</dd>
          </dl>
        )}
      {better && (
        <LineSwitch study={study} line={{ from, plays }} label={gettext("The winning line")} />
      )}
      <PlayOn study={study} />
      {from > 0 && (
        <Button onClick={() => study.open("solution")}>
          {gettext("See a win from the start")}
        </Button>
      )}
    </>
  );
}

function Solution({ study, findings }: Props) {
  const line = { from: 0, plays: findings.line };
  const found = line.plays.length > 0;
  return (
    <>
      {found && <LineSwitch study={study} line={line} label={gettext("The winning line")} />}
      <PlayOn study={study} step={0} label={gettext("Try this deal yourself")} />
    </>
  );
}

function conclusion({ line, verdicts, last_chance }: Findings): string {
  const count = line.length;
  if (!verdicts && count) {
    return ngettext("A win in %(count)s move.", "A win in %(count)s moves.", count);
  }
  if (!verdicts || last_chance === null) return gettext("No win was found, even from the start.");
  if (!count) {
    return verdicts.includes("none")
      ? gettext("Undo got this game out of trouble, and it was won.")
      : gettext("This game was won. No losing move was found.");
  }
  const move = (last_chance ?? 0) + 1;
  if (move < verdicts.length) {
    const text =
      verdicts[move] === "none"
        ? gettext("A win was still there before move %(move)s. After it, none was found.")
        : gettext("A win was still there before move %(move)s. The search ran out of time there.");
    return interpolate(text, { move });
  }
  return gettext("A win was still there when the game ended.");
}
