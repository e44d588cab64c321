import { RUNS } from "../board/cards";
import { gettext, interpolate } from "../i18n";
import { formatClock } from "../ui/format";
import { markColour, RacerMark } from "./mark";
import { HIDDEN_CARDS, heightOf, staircase } from "./milestones";
import type { Racer } from "./state";
import { runsText, turnedText } from "./text";
import "./chart.css";

const SHORTEST_MS = 10_000;
/** How many lines show their racer's mark, besides the player's own. More would overlap. */
const MARKED = 8;
const HEADROOM = 1.06;

/** Grid lines at whole runs, or at cards turned while nobody has a run. */
function levelsUpTo(top: number): { height: number; label: string }[] {
  const levels =
    top < 1
      ? [10, 20, 30, 40].map((cards) => ({ height: heightOf(0, cards), label: turnedText(cards) }))
      : Array.from({ length: RUNS }, (_, run) => ({ height: run + 1, label: runsText(run + 1) }));
  return levels.filter(({ height }) => height <= top && (top < 5 || height % 2 === 0));
}

/** Each racer's best position against time. `nowMs` is where unfinished lines end. */
export function ProgressChart({ racers, nowMs }: { racers: Racer[]; nowMs: number }) {
  const heights = racers.map(({ standing: { best } }) => heightOf(best[0], best[1]));
  const highest = Math.max(heightOf(0, HIDDEN_CARDS / 4), ...heights);
  const span = Math.max(SHORTEST_MS, nowMs, ...racers.map(({ standing }) => standing.best_ms));
  const x = (ms: number) => ((100 * ms) / span).toFixed(2);
  const y = (height: number) => (100 - (100 * height) / (highest * HEADROOM)).toFixed(2);
  const label = gettext("Progress over %(time)s: runs, then hidden cards turned");
  const caption = interpolate(label, { time: formatClock(span) });
  return (
    <figure class="race-chart">
      <svg aria-hidden="true">
        {levelsUpTo(highest).map(({ height, label }) => (
          <g key={label}>
            <line x2="100%" y1={`${y(height)}%`} y2={`${y(height)}%`} />
            <text x="4" y={`${y(height)}%`} dy="1.1em">
              {label}
            </text>
          </g>
        ))}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {[...racers].reverse().map(({ seat, mark, yours, milestones, standing }) => (
            <polyline
              key={seat}
              class={yours ? "you" : ""}
              style={{ stroke: markColour(mark) }}
              points={staircase(milestones, standing.status === "won" ? 0 : span)
                .map(([ms, height]) => `${x(ms)},${y(height)}`)
                .join(" ")}
            />
          ))}
        </svg>
      </svg>
      <div class="race-chart-marks">
        {racers
          .filter(({ yours }, index) => yours || index < MARKED)
          .reverse()
          .map(({ seat, player, mark, standing: { best, best_ms } }) => (
            <span
              key={seat}
              style={{ left: `${x(best_ms)}%`, top: `${y(heightOf(best[0], best[1]))}%` }}
            >
              <RacerMark player={player} mark={mark} />
            </span>
          ))}
      </div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}
