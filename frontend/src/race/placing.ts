/** Why one racer is ahead of another. The order itself is the server's. */
import type { Standing } from "../protocol.generated";

export type Gap =
  | { on: "finish" | "forfeit" | "tie" }
  | { on: "time" | "sooner"; ms: number }
  | { on: "runs" | "turned" | "links"; count: number };

const MEASURES = ["runs", "turned", "links"] as const;

/** The first rule of placing that tells two racers apart. */
export function gapBetween(ahead: Standing, behind: Standing): Gap {
  if (ahead.status === "forfeited") return { on: "tie" };
  if (behind.status === "forfeited") return { on: "forfeit" };
  if (ahead.status === "won" && behind.status !== "won") return { on: "finish" };
  // Winners are ordered by time alone, whatever a sprint has left on their tables.
  for (const [index, on] of ahead.status === "won" ? [] : MEASURES.entries()) {
    const count = (ahead.best[index] ?? 0) - (behind.best[index] ?? 0);
    if (count) return { on, count };
  }
  const ms = behind.best_ms - ahead.best_ms;
  if (ms === 0) return { on: "tie" };
  return { on: ahead.status === "won" ? "time" : "sooner", ms };
}

/** The places of standings that are already in order. Equals share one. */
export function placesOf(ordered: Standing[]): number[] {
  let place = 1;
  return ordered.map((standing, index) => {
    const ahead = ordered[index - 1];
    if (ahead && gapBetween(ahead, standing).on !== "tie") place = index + 1;
    return place;
  });
}

/**
 * How relevant the racer at `index` is to the one at `own`, which decides who is shown on a small
 * screen. "duel" is the player and the leader or runner-up; "near" is the top three and neighbours.
 */
export function relevance(index: number, own: number): "duel" | "near" | "field" | "far" {
  if (index === 0 || index === Math.max(own, 1)) return "duel";
  const apart = own < 0 ? Infinity : Math.abs(index - own);
  if (index < 3 || apart <= 1) return "near";
  return index < 8 || apart <= 2 ? "field" : "far";
}
