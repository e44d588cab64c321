import { useEffect, useState } from "preact/hooks";
import type { FinishedRace, RatingChange } from "../protocol.generated";
import type { RaceState } from "./state";

/** Ratings are worked out just after the race ends, so the first answer may lack them. */
const ASK_AFTER_MS = [0, 1000, 3000];

async function fetchChanges(code: string): Promise<Map<number, RatingChange>> {
  for (const wait of ASK_AFTER_MS) {
    await new Promise((resolve) => setTimeout(resolve, wait));
    const response = await fetch(`/api/v1/races/${code}/`, { cache: "no-store" }).catch(() => null);
    const seats = response?.ok ? ((await response.json()) as FinishedRace).seats : [];
    const changes = seats.flatMap(({ seat, rating }) => (rating ? [[seat, rating] as const] : []));
    if (changes.length) return new Map(changes);
  }
  return new Map();
}

/** Asked for again when a result is voided or restored. */
export function useRatingChanges({ race, seats }: RaceState): Map<number, RatingChange> {
  const { code, rated, unrated_by } = race;
  const [changes, setChanges] = useState(new Map<number, RatingChange>());
  useEffect(() => {
    if (rated && !unrated_by) void fetchChanges(code).then(setChanges);
  }, [code, seats.map(({ voided }) => voided).join()]);
  return changes;
}

export function Rating({ change: { before, after, provisional } }: { change: RatingChange }) {
  return (
    <span class={after < before ? "badge bad" : "badge good"} data-figure="rating">
      {`${after}${provisional ? "?" : ""} (${after < before ? "−" : "+"}${Math.abs(after - before)})`}
    </span>
  );
}
