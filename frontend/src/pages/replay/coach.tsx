/** "Was it me or the cards?": the coach's answer, and the decisions that cost the most. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { isWon } from "../../board/rules";
import { gettext } from "../../i18n";
import { wholePercent } from "../../percentages";
import type { CoachedDecision, Coaching, Purpose } from "../../protocol.generated";
import { Figure } from "../../ui/figure";
import { formatPercent } from "../../ui/format";
import { curveAnnotation } from "./chance-curve";
import { breakdownOf, type Cause, causeOf, costliest, isStop } from "./coach-figures";
import { LineSwitch, PlayOn, useTimeline, Waiting } from "./panel-parts";
import type { Study } from "./study";
import "./coach.css";

const CAUSES: Record<Cause, () => string> = {
  merit: () => gettext("Good play: few chances were given up."),
  helped: () => gettext("The cards helped: they made up for the chances given up."),
  unfinished: () => gettext("Neither: the game ended before it was decided."),
  play: () => gettext("It was mostly the play."),
  both: () => gettext("It was partly the cards, and partly the play."),
  cards: () => gettext("It was mostly the cards."),
};

const REASONS: Record<Purpose, () => string> = {
  run: () => gettext("The better line completes a run."),
  column: () => gettext("The better line leaves more columns empty."),
  turn: () => gettext("The better line turns a card."),
  suit: () => gettext("The better line builds more in one suit."),
  order: () => gettext("The better line leaves more cards in order."),
  short: () => gettext("The better line turns a card in a column that is nearer to being empty."),
  places: () => gettext("The better line leaves more places for the next card."),
  reach: () => gettext("The better line leaves cards less deeply covered."),
  ready: () => gettext("The better line does better with the cards that could come next."),
  fill: () => gettext("The better line fills the empty columns, and then deals."),
  deal: () => gettext("The better line deals: turning that card spoilt more than it gained."),
  on: () => gettext("It was too soon to stop: the game could go on."),
};

export function Coach({ study }: { study: Study }) {
  const { coaching } = study.report;
  return (
    <>
      <h2>
        {study.data.yours
          ? gettext("Was it me or the cards?")
          : gettext("Was it the player or the cards?")}
      </h2>
      <div class="stack" aria-live="polite">
        {coaching ? (
          <Verdict study={study} coaching={coaching} />
        ) : (
          <Waiting study={study} doing={gettext("Weighing each decision…")} />
        )}
      </div>
      {coaching && <Lessons study={study} coaching={coaching} />}
      <p class="help">
        {gettext(
          "The coach judges each decision by the cards seen so far, never by the hidden ones. Its chances are estimates, for best play without undo.",
        )}
      </p>
    </>
  );
}

type Props = { study: Study; coaching: Coaching };

function Verdict({ study, coaching }: Props) {
  if (!coaching.decisions.length) return <p>{gettext("There is no decision to judge.")}</p>;
  const figures = breakdownOf(coaching);
  const { start, luck, play, end } = figures;
  const won = study.frames.some((frame) => isWon(frame));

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

function Lessons({ study, coaching }: Props) {
  const [chosen, setChosen] = useState(study.line?.from ?? null);
  const open = study.line?.from ?? chosen; // The URL may have opened a line.
  const decisions = costliest(coaching, study.data.given_up);
  useTimeline(study, () => curveAnnotation(coaching, decisions, study.data.actions.length));
  if (!coaching.decisions.length) return null;
  if (!decisions.length) return <p>{gettext("The coach found nothing to do better.")}</p>;
  function toggle({ at, better }: CoachedDecision): void {
    if (open === at) study.show(at);
    else study.playLine({ from: at, plays: better ?? [] });
    setChosen(open === at ? null : at);
  }
  return (
    <>
      <h2>{gettext("The costliest decisions")}</h2>
      <ol class="coach-lessons">
        {decisions.map((decision, rank) => (
          <li key={decision.at}>
            <button
              type="button"
              aria-expanded={open === decision.at}
              onClick={() => toggle(decision)}
            >
              <span class="coach-rank">{rank + 1}</span>
              <strong>{nameOf(decision)}</strong>
              {lossText(decision)}
            </button>
            {open === decision.at && <Lesson study={study} decision={decision} />}
          </li>
        ))}
      </ol>
    </>
  );
}

function nameOf(decision: CoachedDecision): string {
  if (isStop(decision)) return gettext("Giving up");
  return gettext("Move %(move)s", { move: decision.at + 1 });
}

function lossText({ chance, loss }: CoachedDecision): string {
  return gettext("from %(best)s to %(played)s", {
    best: formatPercent(wholePercent(chance)),
    played: formatPercent(wholePercent(chance - loss)),
  });
}

function Lesson({ study, decision }: { study: Study; decision: CoachedDecision }) {
  const { at, better, purpose } = decision;
  const lesson = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    lesson.current?.parentElement?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <div ref={lesson} class="stack">
      {purpose && <p>{REASONS[purpose]()}</p>}
      <LineSwitch
        study={study}
        line={{ from: at, plays: better ?? [] }}
        label={gettext("Better line")}
      />
      <PlayOn study={study} step={at} label={gettext("Try it again")} />
    </div>
  );
}
