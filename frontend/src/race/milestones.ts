/** A racer's milestones as heights on a chart, and as splits. */
import type { Milestone } from "../protocol.generated";

export const HIDDEN_CARDS = 44;

/** A run counts 1, and all the hidden cards together count a half, so higher always means ahead. */
export function heightOf(runs: number, turned: number): number {
  return runs + turned / (2 * HIDDEN_CARDS);
}

/** The corners of a staircase from the start to `endMs`, as [time, height]. */
export function staircase(milestones: Milestone[], endMs: number): [number, number][] {
  const corners: [number, number][] = [[0, 0]];
  let height = 0;
  for (const [atMs, runs, turned] of milestones) {
    corners.push([atMs, height]);
    height = heightOf(runs, turned);
    corners.push([atMs, height]);
  }
  return [...corners, [Math.max(endMs, milestones.at(-1)?.[0] ?? 0), height]];
}

/** When the first run left the table, the second, and so on. */
export function splitsOf(milestones: Milestone[]): number[] {
  const splits: number[] = [];
  for (const [atMs, runs] of milestones) while (splits.length < runs) splits.push(atMs);
  return splits;
}
