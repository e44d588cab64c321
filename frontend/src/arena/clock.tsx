import { gettext } from "../i18n";
import { useHasPassed, useSecondsUntil } from "../race/clock";
import { formatClock, formatMoment } from "../ui/format";
import type { ArenaProps } from "./client";

/** From this close to the start, a countdown says more than a date. */
const COUNTDOWN_MS = 3_600_000;

/** The time until the arena starts or ends. */
export function ArenaClock({ client }: ArenaProps) {
  const { phase, starts_at, ends_at } = client.arena;
  const waiting = phase === "waiting";
  const near = useHasPassed(client, starts_at - COUNTDOWN_MS);
  const seconds = useSecondsUntil(client, near ? (waiting ? starts_at : ends_at) : null);
  if (!near) {
    return (
      <p class="arena-clock" data-far>
        {gettext("Starts")} <strong>{formatMoment(starts_at)}</strong>
      </p>
    );
  }
  return (
    <p class="arena-clock" role="timer">
      {waiting ? gettext("Starts in") : gettext("Ends in")}{" "}
      <strong>{formatClock(seconds * 1000)}</strong>
    </p>
  );
}
