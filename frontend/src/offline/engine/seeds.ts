/** Normalises seeds exactly as `game/engine/seeds.py` does. */
import { caseFold } from "unicode-case-folding";

export const PYSOL_PREFIX = "pysol:";
const MAX_LENGTH = 100;
/** Python's white space. JavaScript's `\s` differs from it by six characters. */
const SPACE = String.raw`\p{White_Space}\x1c-\x1f`;
const OUTER_SPACES = new RegExp(`^[${SPACE}]+|[${SPACE}]+$`, "gu");
const DEAL_NUMBER = new RegExp(
  `^[${SPACE}]*(?:game|deal|partie|donne)?[${SPACE}]*(?:[#+№]|n[o°º]\\.?|number)?[${SPACE}]*` +
    String.raw`(\p{Nd}+|\p{Nd}{1,3}(?:[${SPACE},.'’_]\p{Nd}{3})+)\.?$`,
  "u",
);

type SeedError = "empty" | "too_long" | "not_text" | "bad_number";

export function fold(text: string): string {
  return caseFold(text.normalize("NFD")).normalize("NFC");
}

/** Works for any script, since Unicode keeps each script's ten digits in order. */
function digitValue(digit: string): number {
  const code = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - before - 1))) before++;
  return before % 10;
}

function pysolNumber(text: string): bigint {
  const digits = DEAL_NUMBER.exec(text)?.[1]?.match(/\p{Nd}/gu) ?? [];
  return BigInt(digits.map(digitValue).join(""));
}

/** The spelling under which a seed is shown and stored, or why it has none. */
export function normalise(typed: string): { seed: string } | { fault: SeedError } {
  const text = typed.replace(OUTER_SPACES, "").normalize("NFC");
  if (!text) return { fault: "empty" };
  if ([...text].length > MAX_LENGTH) return { fault: "too_long" };
  if (/[\0\p{Surrogate}]/u.test(text)) return { fault: "not_text" };
  const folded = fold(text);
  if (folded.startsWith(PYSOL_PREFIX)) {
    const number = pysolNumber(folded.slice(PYSOL_PREFIX.length));
    const exists = number >= 1n && number < 10n ** 20n;
    return exists ? { seed: PYSOL_PREFIX + number } : { fault: "bad_number" };
  }
  // Folding can lengthen (ß becomes ss), and the result must itself be a valid seed.
  return { seed: [...folded].length <= MAX_LENGTH ? folded : text };
}
