/** Which deck a card of some size is printed in, and what it has room to show. In CSS pixels. */

/** Ornate cards have pips and court figures. The others give their room to the index. */
export type Deck = "ornate" | "plain" | "large";

export interface Print {
  deck: Deck;
  cardWidth: number;
  cardHeight: number;
  /** The height of the rank and suit wherever they have room. */
  index: number;
  /** Its height in the most tightly packed column. */
  leastIndex: number;
}

/** How the part of a card that shows is used. */
export interface Arrangement {
  index: number;
  /**
   * The suit stands "under" the rank on a tall card that shows nearly whole. Otherwise it is beside
   * the rank, and "both" there and in the middle unless the next card would cut through that.
   */
  suit: "under" | "beside" | "both";
}

/** The share of a tall card that shows in a column with room to spare. */
export const NEARLY_WHOLE = 0.9;
export const ORNATE_FROM = 66;
/** The paper above and below an index, in card widths. */
export const ABOVE_INDEX = 0.07;
const BELOW_INDEX = 0.035;
/** An index shrinks by whole sizes, so that few moves have cards to redraw. */
const NEXT_SIZE = 0.82;

export function printFor(cardWidth: number, cardHeight: number, largePrint: boolean): Print {
  const deck = largePrint ? "large" : cardWidth < ORNATE_FROM ? "plain" : "ornate";
  const legible = Math.min(cardWidth * 0.36, 12.5);
  const [index, leastIndex] = {
    ornate: [cardWidth * 0.3, cardWidth * 0.23],
    plain: [Math.min(cardWidth * (isTall({ cardWidth, cardHeight }) ? 0.66 : 0.52), 26), legible],
    large: [
      Math.min(cardWidth * 0.78, Math.max(cardWidth * 0.5, 52)),
      Math.max(cardWidth * 0.28, legible),
    ],
  }[deck] as [number, number];
  return { deck, cardWidth, cardHeight, index, leastIndex };
}

/** How much of a covered card must show for an index of this height to be read. */
export function stepFor({ cardWidth }: Print, index: number): number {
  return index + cardWidth * (ABOVE_INDEX + BELOW_INDEX);
}

export function isTall({
  cardWidth,
  cardHeight,
}: Pick<Print, "cardWidth" | "cardHeight">): boolean {
  return cardHeight > cardWidth * 1.5;
}

/** The largest print that can be read when `shown` pixels of a card's height are in sight. */
export function arrangementFor(print: Print, shown: number): Arrangement {
  const { deck, cardWidth, cardHeight, leastIndex } = print;
  let { index } = print;
  if (isTall(print) && shown >= cardHeight * (NEARLY_WHOLE - 0.04)) return { index, suit: "under" };
  const cuts =
    deck !== "ornate" && shown > stepFor(print, index) + cardWidth * 0.03 && shown < cardHeight;
  while (index > leastIndex && stepFor(print, index) > shown + 0.01) index *= NEXT_SIZE;
  return { index: Math.max(index, leastIndex), suit: cuts ? "beside" : "both" };
}
