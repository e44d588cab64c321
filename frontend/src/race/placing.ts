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
  // Winners are ordered by their time alone, whatever else a sprint has left on their tables.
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
