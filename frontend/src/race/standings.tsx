import type { ComponentChildren } from "preact";
import { gettext, ngettext, pgettext } from "../i18n";
import type { Shape } from "../protocol.generated";
import { LinkButton } from "../ui/buttons";
import { Mark, markColour, RacerName } from "./mark";
import { HIDDEN_CARDS } from "./milestones";
import { gapBetween, relevance } from "./placing";
import { useSlidingRows } from "./sliding-rows";
import type { Racer } from "./state";
import { cardsText, gapText, outcomeText, progressText, racerName } from "./text";
import "./standings.css";

const SHORTEST_SHAPE = 14;
const GAP = 0.8;

/** Ten columns as bars: face-down cards dark, face-up ones light, and a dot for each deal left. */
function ShapePicture({ shape }: { shape: Shape }) {
  const step = 30 / Math.max(SHORTEST_SHAPE, ...shape.heights);
  const bars = (counts: readonly number[]) =>
    counts.map((count, column) => `M${4 + column * 5} 2v${count * step}`).join("");
  const deals = Array.from({ length: shape.deals_left }, (_, deal) => `M${49 - deal * 4} 35h0`);
  return (
    <svg class="race-shape" viewBox="0 0 53 38" aria-hidden="true">
      <path class="race-shape-up" d={bars(shape.heights)} />
      <path class="race-shape-down" d={bars(shape.face_down)} />
      <path class="race-shape-deals" d={deals.join("")} />
    </svg>
  );
}

/** Replaces a delayed shape, which at this size would be mistaken for the racer's current table. */
function MoveCount({ moves }: { moves: number }) {
  return (
    <span class="standing-moves">
      <strong>{moves}</strong> {ngettext("move", "moves", moves)}
    </span>
  );
}

function ProgressBars({ runs, turned, goal }: { runs: number; turned: number; goal: number }) {
  const step = (80 + GAP) / goal;
  return (
    <svg class="standing-bars" viewBox="0 0 80 9" preserveAspectRatio="none" aria-hidden="true">
      {Array.from({ length: goal }, (_, run) => (
        <rect
          key={run}
          class={run < runs ? "filled" : ""}
          x={run * step}
          width={step - GAP}
          height="5"
        />
      ))}
      <rect y="7" width="80" height="2" />
      <rect class="filled" y="7" width={(80 * turned) / HIDDEN_CARDS} height="2" />
    </svg>
  );
}

export function Figures({ racer: { standing, goal } }: { racer: Racer }) {
  const [, turned] = standing.best;
  return (
    <>
      {progressText(standing, goal)} · <span>{cardsText(turned)}</span>
    </>
  );
}

function Row({ racer }: { racer: Racer }) {
  const { standing } = racer;
  const [runs, turned] = standing.best;
  const away = standing.status === "playing" && !racer.present && gettext("Away");
  return (
    <>
      <span class="standing-place">{racer.place}</span>
      {racer.yours ? (
        <span class="racer">
          <Mark mark={racer.mark} />
          <span class="race-name">{gettext("You")}</span>
        </span>
      ) : (
        <RacerName {...racer} />
      )}
      <span class="standing-outcome">{outcomeText(standing) || away}</span>
      <ProgressBars runs={runs} turned={turned} goal={racer.goal} />
      <span class="standing-figures">
        <Figures racer={racer} />
      </span>
      {racer.delayed ? (
        <MoveCount moves={standing.moves} />
      ) : (
        <ShapePicture shape={standing.shape} />
      )}
    </>
  );
}

interface Props {
  racers: Racer[];
  /** Makes each row a button. */
  onChoose?(seat: number): void;
  chosen?: number | null;
  /** Leaves out the middle of a large field. */
  brief?: boolean;
  /** Buttons at the end of a row. */
  tools?(racer: Racer): ComponentChildren;
}

export function Standings({ racers, onChoose, chosen, brief, tools }: Props) {
  const own = racers.findIndex(({ yours }) => yours);
  const list = useSlidingRows(racers.map(({ seat }) => seat).join());
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <ol ref={list} class="standings" aria-label={pgettext("race", "Standings")} tabIndex={0}>
      {racers.map((racer, index) =>
        brief && relevance(index, own) === "far" ? null : (
          <li
            key={racer.seat}
            class={racer.yours ? "you" : ""}
            style={{ "--tint": markColour(racer.mark) }}
            data-closeness={relevance(index, own)}
            data-seat={racer.seat}
            data-seq={racer.standing.seq}
            data-status={racer.standing.status}
          >
            {onChoose ? (
              <button
                type="button"
                class="standing"
                aria-pressed={racer.seat === chosen}
                onClick={() => onChoose(racer.seat)}
              >
                <Row racer={racer} />
              </button>
            ) : (
              <div class="standing">
                <Row racer={racer} />
              </div>
            )}
            {tools?.(racer)}
          </li>
        ),
      )}
    </ol>
  );
}

/** Explains a racer's place against the racer just ahead, or for the leader, just behind. */
export function reasonFor(racer: Racer, racers: Racer[]) {
  const index = racers.indexOf(racer);
  const rival = racers[index === 0 ? 1 : index - 1];
  if (!rival || rival.voided || racer.voided) return "";
  const [ahead, behind] = index === 0 ? [racer, rival] : [rival, racer];
  const gap = gapBetween(ahead.standing, behind.standing);
  return gapText(gap, index === 0 ? "ahead" : "behind", racerName(rival), racer.goal);
}

export function ReplayLink({ racer }: { racer: Racer }) {
  const label = gettext("Replay of %(name)s", { name: racerName(racer) });
  const href = `/games/${racer.game}/replay/`;
  return <LinkButton variant="quiet square" icon="play" href={href} aria-label={label} />;
}
