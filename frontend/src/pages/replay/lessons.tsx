/** The decisions that have most to teach, each with the line that was played and a better one. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { gettext } from "../../i18n";
import { wholePercent } from "../../percentages";
import type { Lesson } from "../../protocol.generated";
import { Button } from "../../ui/buttons";
import { formatPercent } from "../../ui/format";
import { Moves } from "./moves";
import { PlayOn } from "./play-on";
import { reasonText } from "./reasons";
import type { Line, Study } from "./study";

const STEPS_NAMED = 7; // until the line is on the board

export function Lessons({ study, lessons }: { study: Study; lessons: Lesson[] }) {
  const [chosen, setChosen] = useState(study.line?.from ?? null); // The URL may have opened a line.
  if (!lessons.length) return <p>{gettext("The coach found nothing to do better.")}</p>;
  function toggle(lesson: Lesson): void {
    if (chosen === lesson.step) study.show(lesson.step);
    else study.compare(lesson);
    setChosen(chosen === lesson.step ? null : lesson.step);
  }
  return (
    <>
      <h2>{gettext("Lessons")}</h2>
      <ol class="coach-lessons">
        {lessons.map((lesson, rank) => (
          <li key={lesson.at}>
            <button
              type="button"
              aria-expanded={chosen === lesson.step}
              onClick={() => toggle(lesson)}
            >
              <span class="coach-rank">{rank + 1}</span>
              <strong>{nameOf(lesson)}</strong>
              {lossText(lesson)}
            </button>
            {chosen === lesson.step && <OpenLesson study={study} lesson={lesson} />}
          </li>
        ))}
      </ol>
    </>
  );
}

function nameOf({ played, step }: Lesson): string {
  return played.length ? gettext("Move %(move)s", { move: step + 1 }) : gettext("Giving up");
}

export function lossText({ chance, loss }: { chance: number; loss: number }): string {
  return gettext("from %(best)s to %(played)s", {
    best: formatPercent(wholePercent(chance)),
    played: formatPercent(wholePercent(chance - loss)),
  });
}

function NamedLine({ study, name, line }: { study: Study; name: string; line: Line }) {
  const isShown = study.line?.plays === line.plays;
  return (
    <div class={line.asPlayed ? "named-line as-played" : "named-line"}>
      <h3>{name}</h3>
      <Moves
        from={study.frameAt(line.from)}
        plays={line.plays}
        {...(isShown ? { reached: study.playhead.step } : { most: STEPS_NAMED })}
        onChoose={(count) => study.showLine(line, count)}
      />
    </div>
  );
}

function OpenLesson({ study, lesson }: { study: Study; lesson: Lesson }) {
  const { step: from, played, better, reason } = lesson;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    box.current?.parentElement?.scrollIntoView({ block: "start" });
  }, []);
  const asPlayed = { from, plays: played, asPlayed: true };
  return (
    <div ref={box} class="stack">
      <p>{reasonText(reason, study.frameAt(from))}</p>
      {played.length > 0 && <NamedLine study={study} name={gettext("As played")} line={asPlayed} />}
      <NamedLine study={study} name={gettext("Better line")} line={{ from, plays: better }} />
      <Button
        onClick={() =>
          study.comparison ? study.playLine({ from, plays: better }) : study.compare(lesson)
        }
      >
        {study.comparison ? gettext("Watch the better line") : gettext("Compare the two tables")}
      </Button>
      <PlayOn study={study} step={from} label={gettext("Try it again")} />
    </div>
  );
}
