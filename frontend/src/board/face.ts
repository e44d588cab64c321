/** Draws a card's face, with its rank and suit in the strip that the next card leaves visible. */

import { RANKS, rankOf, suitOf } from "./cards";
import { type FaceMetrics, type Index, STACK_GAP } from "./face-metrics";
import { letterPath, pipPath, transformPath } from "./glyphs";

/** A face's width in design units. */
const FACE_WIDTH = 100;
/** The widest a rank may be, with its suit beside it and with its suit under it. */
const RANK_ROOM = 46;
const STACKED_RANK_ROOM = 80;
const FRENCH_INDEXES: Record<string, string> = { K: "R", Q: "D", J: "V" };

type Point = [x: number, y: number];
const pairs = (...rows: number[]): Point[] =>
  rows.flatMap((y): Point[] => [
    [27, y],
    [73, y],
  ]);
const centred = (...rows: number[]): Point[] => rows.map((y) => [50, y]);
const MIDDLE = 88;
const PIP_PATTERNS: Record<string, Point[]> = {
  2: centred(58, 118),
  3: centred(56, MIDDLE, 120),
  4: pairs(58, 118),
  5: [...pairs(58, 118), ...centred(MIDDLE)],
  6: pairs(56, MIDDLE, 120),
  7: [...pairs(56, MIDDLE, 120), ...centred(72)],
  8: [...pairs(56, MIDDLE, 120), ...centred(72, 104)],
  9: [...pairs(53.5, 76.5, 99.5, 122.5), ...centred(MIDDLE)],
  T: [...pairs(53.5, 76.5, 99.5, 122.5), ...centred(65, 111)],
};

function shape(tag: string, attributes: Record<string, string>): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** The letter on a card of this rank, in the page's language. */
export function rankLetter(rank: string): string {
  return (document.documentElement.lang.startsWith("fr") && FRENCH_INDEXES[rank]) || rank;
}

/** The path below the index: as many pips as the rank, or one large pip. */
function bodyOf(face: string, { deck, cardWidth, cardHeight, tall, indexes }: FaceMetrics): string {
  const suit = suitOf(face);
  // At the bottom, so that it is fully hidden while the card is covered.
  if (tall) return pipPath(suit, 50, (cardHeight / cardWidth) * FACE_WIDTH - 30, 44);
  if (deck !== "ornate") {
    const top = (indexes[0].step / cardWidth) * FACE_WIDTH + 2;
    return pipPath(suit, 50, (top + 128) / 2, Math.min(128 - top, 56));
  }
  if (rankOf(face) === 1) return pipPath(suit, 50, 85, 56);
  const pattern = PIP_PATTERNS[face.charAt(0)] ?? [];
  const size = pattern.length > 6 ? 21 : 26;
  return pattern.map(([x, y]) => pipPath(suit, x, y, y > MIDDLE ? -size : size)).join("");
}

function pathsOf(face: string, metrics: FaceMetrics, index: Index) {
  const [letter, suit] = [rankLetter(face.charAt(0)), suitOf(face)];
  const inUnits = (pixels: number) => (pixels / metrics.cardWidth) * FACE_WIDTH;
  const [y, height] = [inUnits(index.top), inUnits(index.height)];
  const [pipWidth, pipHeight] = [inUnits(index.suit.width), inUnits(index.suit.height)];
  const large = metrics.deck === "large";
  const stroke = large ? Math.min(height * 0.19, index.stacked ? 18 : 12.5) : height * 0.157;
  if (index.stacked) {
    const box = { x: (FACE_WIDTH - STACKED_RANK_ROOM) / 2, y, width: STACKED_RANK_ROOM, height };
    const middle = y + height + STACK_GAP * FACE_WIDTH + pipHeight / 2;
    const pips = pipPath(suit, 50, middle, pipWidth, pipHeight);
    return { ...letterPath(letter, box, stroke, "centre"), pips };
  }
  const margin = large ? 3.5 : height > pipWidth ? 5.5 : 7;
  const pipMiddle = FACE_WIDTH - margin - pipWidth * 0.47;
  const corner = pipPath(suit, pipMiddle, y + height / 2, pipWidth, pipHeight);
  return {
    ...letterPath(letter, { x: margin, y, width: RANK_ROOM, height }, stroke, "left"),
    pips: corner + bodyOf(face, metrics),
  };
}

/**
 * Paths are computed in pixels. A viewBox, transform or clip on each of fifty faces would double
 * the browser's layering work in every frame that repaints.
 */
function draw(face: string | null, metrics: FaceMetrics, index: Index): SVGElement {
  const front = shape("svg", { class: "playing-card-front" });
  if (!face) {
    front.classList.add("is-veiled");
    return front;
  }
  const { deck, cardWidth } = metrics;
  front.dataset.suit = suitOf(face);
  if (deck === "ornate" && rankOf(face) > RANKS.indexOf("J")) front.dataset.figure = face;
  const unit = cardWidth / FACE_WIDTH;
  const { rank, stroke, pips } = pathsOf(face, metrics, index);
  front.append(
    shape("path", {
      class: "playing-card-rank",
      d: transformPath(rank, 0, 0, unit),
      "stroke-width": String(stroke * unit),
    }),
    shape("path", { d: transformPath(pips, 0, 0, unit) }),
  );
  return front;
}

/** Keyed weakly by index, so that a resize frees the faces drawn for the old layout. */
const drawn = new WeakMap<Index, Map<string | null, SVGElement>>();

/** A new front for a card. A null face, not yet sent by the server, is drawn hatched. */
export function createFront(face: string | null, metrics: FaceMetrics, index: Index): SVGElement {
  const faces = drawn.get(index) ?? new Map<string | null, SVGElement>();
  const original = faces.get(face) ?? draw(face, metrics, index);
  drawn.set(index, faces.set(face, original));
  return original.cloneNode(true) as SVGElement;
}
