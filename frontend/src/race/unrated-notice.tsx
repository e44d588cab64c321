/** A racer with fewer moves gains no rating. */

import { gettext } from "../i18n";
import type { RoomProps } from "./client";
import type { RaceState } from "./state";

const MIN_MOVES = 10;

function reason({ race, seats, standings }: RaceState): string {
  if (race.unrated_by === "guest") {
    return gettext("A guest is racing, so ratings will not change and wins count as “with help”.");
  }
  if (race.unrated_by === "bot") {
    return gettext(
      "Bots are racing people, so ratings will not change and wins count as “with help”.",
    );
  }
  const counted = seats.filter(({ absent, voided }) => !absent && !voided);
  if (seats.length > 1 && counted.length < 2) {
    return gettext("No rating changes: fewer than two results count.");
  }
  const idle = [...standings.values()].some(({ moves }) => moves < MIN_MOVES);
  return idle && race.phase === "finished"
    ? gettext("A racer with fewer than ten moves gains no rating, and nobody gains from them.")
    : "";
}

export function UnratedNotice({ client }: RoomProps) {
  const { race, seats, you } = client.state;
  const text = race.rated ? reason(client.state) : "";
  if (!text) return null;
  const guest = seats.some(({ seat, player }) => seat === you.seat && player.kind === "guest");
  return (
    <p class="muted small">
      {text}{" "}
      {guest && (
        <a href={`/accounts/signup/?next=${client.address()}`}>{gettext("Create an account")}</a>
      )}
    </p>
  );
}
