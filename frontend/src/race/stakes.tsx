/** Why a rated race may move no rating. */
import { gettext } from "../i18n";
import type { SeatInfo } from "../protocol.generated";
import type { RaceClient } from "./client";

const isRated = (seat: SeatInfo) => seat.player.kind !== "guest" && !seat.absent && !seat.voided;

export function Stakes({ client }: { client: RaceClient }) {
  const { race, seats, you } = client.state;
  if (!race.rated) return null;
  if (seats.some(({ seat, player }) => seat === you.seat && player.kind === "guest")) {
    return (
      <p class="muted small race-stakes">
        {gettext("Guests can race here, but only accounts have a rating.")}{" "}
        <a href={`/accounts/signup/?next=${client.address()}`}>{gettext("Create an account")}</a>
      </p>
    );
  }
  if (seats.length < 2 || seats.filter(isRated).length > 1) return null;
  return (
    <p class="muted small race-stakes">
      {seats.some(({ absent, voided }) => absent || voided)
        ? gettext("No rating changes: fewer than two results count.")
        : gettext("No rating changes: that takes two accounts, and guests have no rating.")}
    </p>
  );
}
