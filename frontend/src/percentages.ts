/** How every percentage on the site is rounded. The server's copy is `game/percentages.py`. */

/** Halves round up, but 0 and 100 are exact: 199 of 200 is 99. */
export function wholePercent(part: number, whole = 1): number {
  if (part <= 0) return 0;
  if (part >= whole) return 100;
  return Math.min(Math.max(Math.round((100 * part) / whole), 1), 99);
}
