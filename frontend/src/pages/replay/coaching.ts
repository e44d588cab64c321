/** Reading the coach's report: what is worth showing of it, in whole percentages. */
import type { CoachedDecision, Coaching } from "../../protocol.generated";

const SHOWN = 3;
/** A winner who gave up less than this played well. */
const SMALL_LOSS = 15;

export const percent = (chance: number) => Math.round(100 * chance);

/** The coach's last "decision" for a game that ended while it could still be won. */
export const isStop = ({ at, until }: CoachedDecision) => at === until;

/** In the order of their cost. A trifle is no lesson, nor is a stop that was not chosen. */
export function costliest({ decisions }: Coaching, givenUp: boolean): CoachedDecision[] {
  return decisions
    .filter((one) => one.better?.length && percent(one.loss) > 0 && (givenUp || !isStop(one)))
    .sort((a, b) => b.loss - a.loss)
    .slice(0, SHOWN);
}

/** The chance of winning before each decision, and at the end, by step. */
export function curveOf({ decisions }: Coaching): [step: number, chance: number][] {
  const before = decisions.map(({ at, chance }): [number, number] => [at, chance]);
  const last = decisions.at(-1);
  if (!last || isStop(last)) return before;
  return [...before, [last.until, last.chance - last.loss + last.luck]];
}

export interface Ledger {
  start: number;
  luck: number;
  /** Without the stop, whose chance stays in `end`. */
  play: number;
  end: number;
}

/** Rounded so that the first three still add up to `end`. */
export function ledgerOf({ decisions, luck, skill }: Coaching): Ledger {
  const [first, left] = [decisions[0]?.chance ?? 0, decisions.find(isStop)?.loss ?? 0];
  const [start, end] = [percent(first), Math.max(percent(first + luck + skill + left), 0)];
  const play = Math.min(percent(skill + left), 0);
  return { start, luck: end - start - play, play, end };
}

export type Cause = "merit" | "helped" | "unfinished" | "play" | "both" | "cards";

/** What the outcome is owed to. */
export function causeOf({ luck, play, end }: Ledger, won: boolean): Cause {
  const [byPlay, byCards] = [-play, Math.max(-luck, 0)];
  if (won) return byPlay < SMALL_LOSS ? "merit" : "helped";
  if (end > Math.max(byPlay, byCards)) return "unfinished";
  return byPlay > 2 * byCards ? "play" : byCards >= 2 * byPlay ? "cards" : "both";
}
