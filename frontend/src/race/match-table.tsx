/** A match's standings, animated from the previous round's order and points to the new ones. */
import { gettext } from "../i18n";
import type { MatchRow, RaceInfo } from "../protocol.generated";
import { prefersReducedMotion } from "../ui/preferences";
import { RacerName } from "./mark";
import "./match-table.css";

interface Props {
  rows: MatchRow[];
  yourMark: number | null;
  /** A big screen cannot scroll, so it sets a long table in columns of this many rows. */
  down?: number;
}

export function tableTitle({ final }: RaceInfo): string {
  return final ? gettext("Final standings") : gettext("Points so far");
}

function Movement({ row: { place, place_before } }: { row: MatchRow }) {
  if (place_before === null || place_before === place) return <span />;
  const up = place < place_before;
  const label = up ? gettext("Moved up") : gettext("Moved down");
  return <span class="match-movement" data-up={up} role="img" aria-label={label} />;
}

export function MatchTable({ rows, yourMark, down = rows.length }: Props) {
  const last = rows.length + 1;
  const before = [...rows].sort((a, b) => (a.place_before ?? last) - (b.place_before ?? last));
  return (
    <ol
      class="match-table"
      aria-label={gettext("Match standings")}
      data-lively={!prefersReducedMotion()}
      style={{ "--down": down }}
    >
      {rows.map((row, now) => {
        const was = before.indexOf(row);
        const across = Math.floor(was / down) - Math.floor(now / down);
        return (
          <li
            key={row.mark}
            class={row.mark === yourMark ? "you" : ""}
            style={{ "--from-x": across, "--from-y": (was % down) - (now % down) }}
          >
            <span class="match-place">{row.place}</span>
            <RacerName player={row.player} mark={row.mark} />
            <Movement row={row} />
            <span class="match-gained">{row.gained > 0 && `+${row.gained}`}</span>
            <strong class="match-points" data-before={row.points - row.gained}>
              <span>{row.points}</span>
            </strong>
          </li>
        );
      })}
    </ol>
  );
}
