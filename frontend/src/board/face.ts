/** Draws a face: rank and suit both lie in the part that the next card leaves in sight. */

import { RANKS, rankOf, suitOf } from "./cards";
import { letterIn, pipPath, placed } from "./glyphs";
import { ABOVE_INDEX, type Index, type Print } from "./print";

/** The units in which a face is designed. */
const FACE_WIDTH = 100;
const TOP = ABOVE_INDEX * FACE_WIDTH;
/** The most that the rank and the suit beside it may take of the width. */
const RANK_ROOM = 46;
const SUIT_ROOM = 39;
/** The height that a rank and the suit under it share. */
const STACK_ROOM = 124;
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
export function indexOf(rank: string): string {
  return (document.documentElement.lang.startsWith("fr") && FRENCH_INDEXES[rank]) || rank;
}

/** What lies under the index: as many pips as the rank, or one large one. */
function bodyOf(face: string, { deck, cardWidth, tall, indexes }: Print): string {
  const suit = suitOf(face);
  // Wholly out of sight while the card is covered.
  if (tall) return pipPath(suit, 50, 132, 44);
  if (deck !== "ornate") {
    const top = (indexes[0].step / cardWidth) * FACE_WIDTH + 2;
    return pipPath(suit, 50, (top + 128) / 2, Math.min(128 - top, 56));
  }
  if (rankOf(face) === 1) return pipPath(suit, 50, 85, 56);
  const pattern = PIP_PATTERNS[face.charAt(0)] ?? [];
  const size = pattern.length > 6 ? 21 : 26;
  return pattern.map(([x, y]) => pipPath(suit, x, y, y > MIDDLE ? -size : size)).join("");
}

function pathsOf(face: string, print: Print, index: Index) {
  const [letter, suit] = [indexOf(face.charAt(0)), suitOf(face)];
  const height = (index.height / print.cardWidth) * FACE_WIDTH;
  const stroke = print.deck === "large" ? Math.min(height * 0.19, 12.5) : height * 0.157;
  if (index.stacked) {
    const size = STACK_ROOM - height;
    const rank = letterIn(letter, { x: 11, y: TOP + 2, width: 78, height }, stroke, "centre");
    return { ...rank, pips: pipPath(suit, 50, TOP + height + 9 + size / 2, size) };
  }
  const margin = height > SUIT_ROOM ? 5.5 : 7;
  const size = Math.min(height, SUIT_ROOM);
  const corner = pipPath(suit, FACE_WIDTH - margin - size * 0.47, TOP + height / 2, size);
  return {
    ...letterIn(letter, { x: margin, y: TOP, width: RANK_ROOM, height }, stroke, "left"),
    pips: corner + bodyOf(face, print),
  };
}

/**
 * Paths are worked out in pixels. A viewBox, a transform or a clip on each of fifty faces would
 * double what the browser has to sort into layers in every frame that repaints.
 */
function draw(face: string | null, print: Print, index: Index): SVGElement {
  const front = shape("svg", { class: "playing-card-front" });
  if (!face) {
    front.classList.add("is-veiled");
    return front;
  }
  const { deck, cardWidth } = print;
  front.dataset.suit = suitOf(face);
  if (deck === "ornate" && rankOf(face) > RANKS.indexOf("J")) front.dataset.figure = face;
  const unit = cardWidth / FACE_WIDTH;
  const { rank, stroke, pips } = pathsOf(face, print, index);
  front.append(
    shape("path", {
      class: "playing-card-rank",
      d: placed(rank, 0, 0, unit),
      "stroke-width": String(stroke * unit),
    }),
    shape("path", { d: placed(pips, 0, 0, unit) }),
  );
  return front;
}

/** An index belongs to one layout, so that resizing a window leaves nothing behind. */
const drawn = new WeakMap<Index, Map<string | null, SVGElement>>();

/** A new front for a card; a null face is veiled. */
export function createFront(face: string | null, print: Print, index: Index): SVGElement {
  const faces = drawn.get(index) ?? new Map<string | null, SVGElement>();
  const original = faces.get(face) ?? draw(face, print, index);
  drawn.set(index, faces.set(face, original));
  return original.cloneNode(true) as SVGElement;
}
