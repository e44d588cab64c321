/** The chance of winning, as a curve on the timeline, with the lessons numbered. */
import { gettext } from "../../i18n";
import { wholePercent } from "../../percentages";
import type { Coaching, Lesson } from "../../protocol.generated";
import type { Annotation } from "../../replay/controls";
import { formatPercent } from "../../ui/format";
import { curveOf } from "./coach-figures";

/** Kept off the top edge, where it would cover the caption. */
const markerTop = (chance: number) => Math.max(100 - 100 * chance, 25);

export function curveAnnotation(coaching: Coaching, marked: Lesson[], steps: number): Annotation {
  const curve = curveOf(coaching);
  const across = (step: number) => (100 * step) / Math.max(steps, 1);
  // A decision's chance holds until its last move.
  const points = curve
    .flatMap(([from, chance], index) => {
      const until = Math.max(from, (curve[index + 1]?.[0] ?? 0) - 1);
      return [from, until].map((step) => `${across(step)},${100 - 100 * chance}`);
    })
    .join(" ");
  return {
    at(step) {
      const chance = curve.filter(([from]) => from <= step).at(-1)?.[1] ?? 0;
      return gettext("Chance of winning: %(chance)s", {
        chance: formatPercent(wholePercent(chance)),
      });
    },
    picture: (
      <svg class="curve" aria-hidden="true">
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <polygon points={`0,100 ${points} 100,100`} />
          <line x2="100" y1="50" y2="50" />
          <polyline points={points} />
        </svg>
        {marked.map(({ at, step, chance }, rank) => (
          <svg key={at} x={`${across(step)}%`} y={`${markerTop(chance)}%`} aria-hidden="true">
            <circle r="0.7em" />
            <text dy="0.35em">{rank + 1}</text>
          </svg>
        ))}
      </svg>
    ),
  };
}
