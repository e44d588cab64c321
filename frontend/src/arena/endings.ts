/** What a page does when a watched duel, or the arena itself, has ended. */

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
