import { gettext } from "../i18n";
import type { MatchRow } from "../protocol.generated";
import { withNames } from "../ui/with-names";
import { endsMatch, tiesToExplain, timeRanOut } from "./finishers";
import { nameOf } from "./mark";
import { reasonFor } from "./standings";
import { type RaceState, racersOf } from "./state";
import "./place-reasons.css";

/** Explains the player's place, or the first place for a spectator. A winner needs no reason. */
export function PlaceReason({ state }: { state: RaceState }) {
  const racers = racersOf(state);
  const racer = racers.find(({ yours }) => yours) ?? racers[0];
  if (!racer || (racer.standing.status === "won" && racer.place === 1)) return null;
  // For a spectator, the reason has no subject, so it needs a heading that names a single winner.
  const named = racer.yours || (racer.place === 1 && racers[1]?.place !== 1);
  return (
    <p class="place-reason">
      {timeRanOut(state.race, racer, racers) && <strong>{gettext("Time’s up.")} </strong>}
      {named && !endsMatch(state.race) && reasonFor(racer, racers)}
    </p>
  );
}

function tieText(ahead: MatchRow, behind: MatchRow) {
  const template =
    behind.behind_on === "wins"
      ? gettext("%(ahead)s is ahead of %(behind)s: same points, more rounds won.")
      : gettext("%(ahead)s is ahead of %(behind)s: same points, better last round.");
  return withNames(template, { ahead: nameOf(ahead.player), behind: nameOf(behind.player) });
}

export function TieBreaks({ rows, yourMark }: { rows: MatchRow[]; yourMark: number | null }) {
  const ties = tiesToExplain(rows, yourMark);
  if (ties.length === 0) return null;
  return (
    <ul class="tie-breaks">
      {ties.map(([ahead, behind]) => (
        <li key={behind.mark}>{tieText(ahead, behind)}</li>
      ))}
    </ul>
  );
}
