/** Faces are two letters, a rank then a suit: "KS", "TH". */

export const RANKS = "A23456789TJQK";
export const SUITS = "SHDC";
export const COLUMNS = 10;
export const CARDS = 104;
export const RUN_LENGTH = 13;
export const RUNS = 8;

/** From 1 for an Ace to 13 for a King. */
export function rankOf(face: string): number {
  return RANKS.indexOf(face.charAt(0)) + 1;
}

export function suitOf(face: string): string {
  return face.charAt(1);
}
