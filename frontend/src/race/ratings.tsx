import { useEffect, useState } from "preact/hooks";
import { gettext } from "../i18n";
import type { FinishedRace, RatingChange } from "../protocol.generated";
import type { RaceState } from "./state";

/** Ratings are worked out just after the race ends, so the first answer may lack them. */
const ASK_AFTER_MS = [0, 1000, 3000];

interface Rated {
  ratings: Map<number, RatingChange>;
  /** Whether screening has kept the viewer's own result out of the ratings. */
  yoursHeld: boolean;
}

const UNRATED: Rated = { ratings: new Map(), yoursHeld: false };

async function fetchChanges(code: string, yourSeat: number | null): Promise<Rated> {
  for (const wait of ASK_AFTER_MS) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    const response = await fetch(`/api/v1/races/${code}/`, { cache: "no-store" }).catch(() => null);
    const seats = response?.ok ? ((await response.json()) as FinishedRace).seats : [];
    const changes = seats.flatMap(({ seat, rating }) => (rating ? [[seat, rating] as const] : []));
    const yoursHeld = seats.some(({ seat, game }) => seat === yourSeat && game?.held);
    if (changes.length || yoursHeld) return { ratings: new Map(changes), yoursHeld };
  }
  return UNRATED;
}

/** Fetches the rating changes, and again when a result is voided or restored. */
export function useRatingChanges({ race, seats, you }: RaceState): Rated {
  const { code, rated, unrated_by } = race;
  const [changes, setChanges] = useState(UNRATED);
  useEffect(() => {
    if (rated && !unrated_by) void fetchChanges(code, you.seat).then(setChanges);
  }, [code, you.seat, seats.map(({ voided }) => voided).join()]);
  return changes;
}

export function HeldNotice() {
  return (
    <p class="notice warning results-note" role="status">
      <span>
        {gettext("Your result is held: it changes no rating until a moderator has looked at it.")}{" "}
        <a href="/held/">{gettext("See why, and ask for a review.")}</a>
      </span>
    </p>
  );
}

export function Rating({ change: { before, after, provisional } }: { change: RatingChange }) {
  return (
    <span class={after < before ? "bad-news" : "good-news"} data-figure="rating">
      {`${after}${provisional ? "?" : ""} (${after < before ? "−" : "+"}${Math.abs(after - before)})`}
    </span>
  );
}
