/** Derives the figures shown from the coach's report, in whole percentages. */
import { wholePercent } from "../../percentages";
import type { CoachedDecision, Coaching } from "../../protocol.generated";

/** A winner who lost fewer points than this through play is said to have played well. */
const SMALL_LOSS = 15;

const points = (difference: number) => Math.round(100 * difference);

/** Whether this is the extra "decision" that the coach adds when a winnable game is ended. */
const isStop = ({ at, until }: CoachedDecision) => at === until;

/** The chance left at a stop, or else exactly 1 for a win and 0 for a loss. */
function lastChance({ decisions, luck, skill }: Coaching): number {
  const won = (decisions[0]?.chance ?? 0) + luck + skill > 0.5;
  return decisions.find(isStop)?.chance ?? Number(won);
}

/** The chance of winning before each decision, and at the end, by step. */
export function curveOf(coaching: Coaching): [step: number, chance: number][] {
  const { decisions } = coaching;
  const before = decisions.map(({ at, chance }): [number, number] => [at, chance]);
  const last = decisions.at(-1);
  if (!last || isStop(last)) return before;
  return [...before, [last.until, lastChance(coaching)]];
}

interface Breakdown {
  start: number;
  luck: number;
  /** Leaves out the stop, whose chance is counted in `end`. */
  play: number;
  /** What was lost in decisions with a hint, which is not held against the player. */
  hints: number;
  end: number;
}

/** Rounded so that `start + luck + play + hints` equals `end`. */
export function breakdownOf(coaching: Coaching, afterHints = 0): Breakdown {
  const { decisions, skill } = coaching;
  const [first, left] = [decisions[0]?.chance ?? 0, decisions.find(isStop)?.loss ?? 0];
  const [start, end] = [wholePercent(first), wholePercent(lastChance(coaching))];
  const [play, hints] = [Math.min(points(skill + left + afterHints), 0), 0 - points(afterHints)];
  return { start, luck: end - start - play - hints, play, hints, end };
}

export type Cause = "merit" | "helped" | "unfinished" | "play" | "both" | "cards" | "hints";

/** Whether the outcome was mostly due to play or to the cards. */
export function causeOf({ luck, play, hints, end }: Breakdown, won: boolean): Cause {
  const [byPlay, byCards] = [-play, Math.max(-luck, 0)];
  if (won) return byPlay < SMALL_LOSS ? "merit" : "helped";
  if (end > Math.max(byPlay, byCards, -hints)) return "unfinished";
  if (-hints > Math.max(byPlay, byCards)) return "hints";
  return byPlay > 2 * byCards ? "play" : byCards >= 2 * byPlay ? "cards" : "both";
}
