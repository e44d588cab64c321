/** What a page does when a watched duel, or the arena itself, has ended. */

import type { ArenaState } from "../protocol.generated";

/** A finished duel stays this long, in which its tables catch up. */
const LINGER_MS = 5000;

/** Null to stay. In a large arena, `featured` can name a duel for some time after its end. */
export function msUntilNextDuel(
  shown: string | null,
  finished: boolean,
  featured: string | null,
): number | null {
  if (shown === featured) return null;
  if (!shown) return 0;
  return finished ? LINGER_MS : null;
}

/** Such an arena is deleted, which closes its socket just as leaving its club does. */
export function endedEmpty({ players, pairs_until }: ArenaState, now: number): boolean {
  return players === 0 && now >= pairs_until;
}
