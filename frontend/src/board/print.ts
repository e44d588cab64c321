/** Which deck a card of some size is printed in, and what it has room to show. In CSS pixels. */

/** Ornate cards have pips and court figures. The others give their room to the index. */
export type Deck = "ornate" | "plain" | "large";

/** A size of rank and suit, and how much of a covered card must show for it. */
export interface Index {
  height: number;
  step: number;
  /** The suit stands under the rank, not beside it. */
  stacked: boolean;
}

export interface Print {
  deck: Deck;
  cardWidth: number;
  cardHeight: number;
  /** An upright phone has height to spare and no width, so its cards are taller. */
  tall: boolean;
  /** From the roomiest to the tightest. There are few, so that few moves change a column's. */
  indexes: [Index, ...Index[]];
}

export const ORNATE_FROM = 66;
/** The paper above and below an index, in card widths. */
export const ABOVE_INDEX = 0.07;
const BELOW_INDEX = 0.035;
const NEXT_SIZE = 0.8;

/** The tallest and the shortest index of a deck. */
function heightsOf(deck: Deck, width: number, tall: boolean): [number, number] {
  const legible = Math.min(width * 0.36, 12.5);
  if (deck === "ornate") return [width * 0.3, width * 0.23];
  if (deck === "plain") return [Math.min(width * (tall ? 0.66 : 0.52), 26), legible];
  return [Math.min(width * 0.78, Math.max(width * 0.5, 52)), Math.max(width * 0.28, legible)];
}

export function printFor(cardWidth: number, cardHeight: number, largePrint: boolean): Print {
  const deck = largePrint ? "large" : cardWidth < ORNATE_FROM ? "plain" : "ornate";
  const tall = cardHeight > cardWidth * 1.5;
  const [most, least] = heightsOf(deck, cardWidth, tall);
  const beside = (height: number, spare = 0): Index => ({
    height,
    step: height + cardWidth * (ABOVE_INDEX + BELOW_INDEX + spare),
    stacked: false,
  });
  const sizes = Math.round(Math.log(least / most) / Math.log(NEXT_SIZE));
  const smaller = Array.from({ length: sizes }, (_, size) =>
    beside(most * (least / most) ** ((size + 1) / sizes)),
  );
  const indexes: Print["indexes"] = [beside(most, 0.02), ...smaller];
  if (tall) {
    const stacked = { height: most, step: cardHeight * 0.9, stacked: true };
    indexes.unshift(stacked, { height: most, step: cardWidth * 1.08, stacked: false });
  }
  return { deck, cardWidth, cardHeight, tall, indexes };
}
