/** Chooses the deck and the sizes of the index (rank and suit) for a card size, in CSS pixels. */

/** Ornate cards have pips and court figures. The other decks use that space for a larger index. */
type Deck = "ornate" | "plain" | "large";

/** A size of rank and suit, and how much of a covered card must show for it. */
export interface Index {
  /** The margin above the rank. */
  top: number;
  /** The height of the rank. */
  height: number;
  suit: { width: number; height: number };
  step: number;
  /** Whether the suit is under the rank rather than beside it. */
  stacked: boolean;
}

export interface FaceMetrics {
  deck: Deck;
  cardWidth: number;
  cardHeight: number;
  /** An upright phone has height to spare and no width, so its cards are taller. */
  tall: boolean;
  /** Largest first. There are only a few sizes, so that a move seldom changes a column's size. */
  indexes: [Index, ...Index[]];
}

export const ORNATE_FROM = 66;
/** The gap between a rank and the suit under it, in card widths. */
export const STACK_GAP = 0.05;

/** The lengths are in card widths. */
interface Design {
  /** The margins above and below an index. */
  above: number;
  below: number;
  /** The largest size of a suit beside its rank. */
  suitWidth: number;
  suitHeight: number;
  /** The ratio of each index size to the one before. */
  nextSize: number;
  /** On a tall card: the heights of a rank and of the suit under it, from the largest down. */
  stacks: [rank: number, suit: number][];
}

const USUAL: Design = {
  above: 0.07,
  below: 0.035,
  suitWidth: 0.39,
  suitHeight: 0.39,
  nextSize: 0.8,
  stacks: [[0.66, 0.58]],
};

/** Thin margins and many sizes, so that the index takes all the room that a column has. */
const LARGE: Design = {
  above: 0.04,
  below: 0.03,
  suitWidth: 0.46,
  suitHeight: 0.62,
  nextSize: 0.9,
  stacks: [
    [1.02, 0.9],
    [0.88, 0.78],
    [0.76, 0.68],
    [0.68, 0.6],
  ],
};

/** The largest and smallest heights of a rank that has its suit beside it. */
function heightsOf(deck: Deck, width: number, tall: boolean): [number, number] {
  const legible = Math.min(width * 0.36, 12.5);
  if (deck === "ornate") return [width * 0.3, width * 0.23];
  if (deck === "plain") return [tall ? width * 0.66 : Math.min(width * 0.52, 26), legible];
  const most = Math.min(width * (tall ? 0.86 : 0.78), Math.max(width * 0.5, 52));
  return [most, Math.max(width * 0.28, legible)];
}

export function faceMetricsFor(
  cardWidth: number,
  cardHeight: number,
  largePrint: boolean,
): FaceMetrics {
  const deck = largePrint ? "large" : cardWidth < ORNATE_FROM ? "plain" : "ornate";
  const design = largePrint ? LARGE : USUAL;
  const tall = cardHeight > cardWidth * 1.5;
  const [most, least] = heightsOf(deck, cardWidth, tall);
  const top = cardWidth * design.above;
  const margins = top + cardWidth * design.below;
  const beside = (height: number, spare = 0): Index => ({
    top,
    height,
    suit: {
      width: Math.min(height, cardWidth * design.suitWidth),
      height: Math.min(height, cardWidth * design.suitHeight),
    },
    step: height + margins + cardWidth * spare,
    stacked: false,
  });
  const stacked = ([rank, suit]: [number, number]): Index => ({
    top,
    height: cardWidth * rank,
    suit: { width: cardWidth * suit, height: cardWidth * suit },
    step: cardWidth * (rank + STACK_GAP + suit + 0.02) + margins,
    stacked: true,
  });
  const sizes = Math.round(Math.log(least / most) / Math.log(design.nextSize));
  const smaller = Array.from({ length: sizes }, (_, size) =>
    beside(most * (least / most) ** ((size + 1) / sizes)),
  );
  const indexes: FaceMetrics["indexes"] = [beside(most, 0.02), ...smaller];
  // On tall cards, first try steps that are at least a finger high.
  if (tall)
    indexes.unshift(...design.stacks.map(stacked), { ...beside(most), step: cardWidth * 1.08 });
  return { deck, cardWidth, cardHeight, tall, indexes };
}
