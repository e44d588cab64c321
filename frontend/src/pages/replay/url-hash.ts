/** The URL's hash: `#12` is step 12 of the game, and `#12+3` is 3 moves into a line from there. */
import type { Play } from "../../board/types";
import type { JobReport } from "../../protocol.generated";

/** An alternative sequence of moves, starting from a step of the game. */
export interface Line {
  from: number;
  plays: Play[];
}

export interface Position {
  step: number;
  /** How many moves of the line from that step have been played, if a line is shown. */
  into?: number;
}

export function parseHash(hash: string): Position | null {
  const [, step, into] = /^#(\d+)(?:\+(\d+))?$/.exec(hash) ?? [];
  if (step === undefined) return null;
  return into === undefined ? { step: Number(step) } : { step: Number(step), into: Number(into) };
}

export function hashOf({ step, into }: Position): string {
  return into === undefined ? `#${step}` : `#${step}+${into}`;
}

/** The lines that an answer offers: the coach's better ones, or the solver's win. */
export function linesOf({ findings, coaching }: JobReport): Line[] {
  const lines = findings
    ? [{ from: findings.last_chance ?? 0, plays: findings.line }]
    : (coaching?.decisions ?? []).map(({ at, better }) => ({ from: at, plays: better ?? [] }));
  return lines.filter(({ plays }) => plays.length > 0);
}
