/** Reading the coach's report: what is worth showing of it, in whole percentages. */
import { wholePercent } from "../../percentages";
import type { CoachedDecision, Coaching } from "../../protocol.generated";

const SHOWN = 3;
/** A winner who gave up less than this played well. */
const SMALL_LOSS = 15;

const points = (difference: number) => Math.round(100 * difference);

/** The coach's last "decision" for a game that ended while it could still be won. */
export const isStop = ({ at, until }: CoachedDecision) => at === until;

/** In the order of their cost. A trifle is no lesson, nor is a stop that was not chosen. */
export function costliest({ decisions }: Coaching, givenUp: boolean): CoachedDecision[] {
  return decisions
    .filter((one) => one.better?.length && points(one.loss) > 0 && (givenUp || !isStop(one)))
    .sort((a, b) => b.loss - a.loss)
    .slice(0, SHOWN);
}

/** The chance that was left at a stop, or else the outcome: exactly 1 for a win, or 0. */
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

export interface Ledger {
  start: number;
  luck: number;
  /** Without the stop, whose chance stays in `end`. */
  play: number;
  end: number;
}

/** Rounded so that the first three still add up to `end`. */
export function ledgerOf(coaching: Coaching): Ledger {
  const { decisions, skill } = coaching;
  const [first, left] = [decisions[0]?.chance ?? 0, decisions.find(isStop)?.loss ?? 0];
  const [start, end] = [wholePercent(first), wholePercent(lastChance(coaching))];
  const play = Math.min(points(skill + left), 0);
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
