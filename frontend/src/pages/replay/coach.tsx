/** "Was it me or the cards?": the coach's answer, and its lessons. */

import { isWon } from "../../board/rules";
import { gettext } from "../../i18n";
import { wholePercent } from "../../percentages";
import type { Coaching } from "../../protocol.generated";
import { Figure } from "../../ui/figure";
import { formatPercent } from "../../ui/format";
import { QUEUED } from "../../ui/job";
import { JobProgress } from "../../ui/job-progress";
import { breakdownOf, type Cause, causeOf } from "./coach-figures";
import { Lessons } from "./lessons";
import { isForSolver, type Study } from "./study";
import { Winnable } from "./winnable";
import "./coach.css";

const CAUSES: Record<Cause, () => string> = {
  merit: () => gettext("Good play: few chances were given up."),
  helped: () => gettext("The cards helped: they made up for the chances given up."),
  unfinished: () => gettext("Neither: the game ended before it was decided."),
  play: () => gettext("It was mostly the play."),
  both: () => gettext("It was partly the cards, and partly the play."),
  cards: () => gettext("It was mostly the cards."),
  hints: () => gettext("Most of it went after hints, which see less far than the coach."),
};

export function Coach({ study }: { study: Study }) {
  const { data, question } = study;
  const report = study.reports.coach ?? QUEUED;
  const { coaching, teaching } = report;
  const lost = !isWon(study.frameAt(data.actions.length));
  const [doing, retry] = [gettext("Weighing each decision…"), () => study.ask("coach")];
  return (
    <>
      <h2>
        {data.yours
          ? gettext("Was it me or the cards?")
          : gettext("Was it the player or the cards?")}
      </h2>
      <div class="stack" aria-live="polite">
        {coaching ? (
          <Verdict study={study} coaching={coaching} afterHints={teaching?.lost_after_hints ?? 0} />
        ) : (
          <JobProgress report={report} doing={doing} onRetry={retry} />
        )}
        {data.deal_known && (lost || isForSolver(question)) && <Winnable study={study} />}
      </div>
      {teaching && !!coaching?.decisions.length && (
        <Lessons study={study} lessons={teaching.lessons} />
      )}
      <p class="help">
        {gettext(
          "The coach judges each decision by the cards seen so far, never by the hidden ones. Its chances are estimates, for best play without undo.",
        )}
      </p>
    </>
  );
}

type Props = { study: Study; coaching: Coaching; afterHints: number };

function Verdict({ study, coaching, afterHints }: Props) {
  if (!coaching.decisions.length) return <p>{gettext("There is no decision to judge.")}</p>;
  const figures = breakdownOf(coaching, afterHints);
  const { start, luck, play, hints, end } = figures;
  const won = isWon(study.frameAt(study.data.actions.length));

  return (
    <>
      <div class="coach-verdict">
        <p class="coach-accuracy">
          {gettext("Accuracy")}
          <span>
            <strong>{wholePercent(coaching.accuracy, 100)}</strong>/100
          </span>
        </p>
        <p class="study-verdict">{CAUSES[causeOf(figures, won)]()}</p>
      </div>
      <dl class="coach-breakdown number">
        <Figure label={gettext("Chance at the start")}>{formatPercent(start)}</Figure>
        <Figure label={gettext("Luck of the cards")}>{pointsText(luck)}</Figure>
        <Figure label={gettext("Lost in play")}>{pointsText(play)}</Figure>
        {hints < 0 && <Figure label={gettext("Lost after a hint")}>{pointsText(hints)}</Figure>}
        <Figure label={gettext("At the end")}>{formatPercent(end)}</Figure>
      </dl>
    </>
  );
}

/** In points rather than percent, because a game's total can exceed 100. */
function pointsText(points: number): string {
  const signed = `${points > 0 ? "+" : points < 0 ? "−" : ""}${Math.abs(points)}`;
  return gettext("%(points)s pts", { points: signed });
}
