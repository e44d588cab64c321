/** The URL's hash: `#12` is step 12 of the game, and `#12+3` is 3 moves into a line from there. */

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
