/** Draws a face: rank and suit share one top strip, so both show in a packed column. */

import { RANKS, rankOf, suitOf } from "./cards";
import { letterPath, pipPath, placed } from "./glyphs";
import type { Layout } from "./layout";

export type CardSize = Pick<Layout, "cardWidth" | "large">;

/** The units in which a face is designed. */
const FACE_WIDTH = 100;
const RANK_STROKE = 5.2;
const FRENCH_INDEXES: Record<string, string> = { K: "R", Q: "D", J: "V" };

type Point = [x: number, y: number];
const pairs = (...rows: number[]): Point[] =>
  rows.flatMap((y): Point[] => [
    [27, y],
    [73, y],
  ]);
const centred = (...rows: number[]): Point[] => rows.map((y) => [50, y]);
const MIDDLE = 86;
const PIP_PATTERNS: Record<string, Point[]> = {
  2: centred(55, 117),
  3: centred(53, MIDDLE, 119),
  4: pairs(55, 117),
  5: [...pairs(55, 117), ...centred(MIDDLE)],
  6: pairs(53, MIDDLE, 119),
  7: [...pairs(53, MIDDLE, 119), ...centred(69.5)],
  8: [...pairs(53, MIDDLE, 119), ...centred(69.5, 102.5)],
  9: [...pairs(50, 74, 98, 122), ...centred(MIDDLE)],
  T: [...pairs(50, 74, 98, 122), ...centred(62, 110)],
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

function pipsOf(face: string, large: boolean): string {
  const suit = suitOf(face);
  if (!large) return pipPath(suit, 74, 26, 38) + pipPath(suit, 50, 99, 60);
  const index = pipPath(suit, 82, 18, 23);
  if (rankOf(face) === 1) return index + pipPath(suit, 50, 83, 56);
  const pattern = PIP_PATTERNS[face.charAt(0)] ?? [];
  const size = pattern.length > 6 ? 22 : 26;
  return index + pattern.map(([x, y]) => pipPath(suit, x, y, y > MIDDLE ? -size : size)).join("");
}

/**
 * Paths are worked out in pixels. A viewBox, a transform or a clip on each of fifty faces would
 * double what the browser has to sort into layers in every frame that repaints.
 */
function draw(face: string | null, { cardWidth, large }: CardSize): SVGElement {
  const front = shape("svg", { class: "playing-card-front" });
  if (!face) {
    front.classList.add("is-veiled");
    return front;
  }
  front.dataset.suit = suitOf(face);
  if (large && rankOf(face) > RANKS.indexOf("J")) front.dataset.figure = face;
  const unit = cardWidth / FACE_WIDTH;
  const [x, y, scale] = large ? [9, 8.5, 0.7] : [10, 10, 1.15];
  front.append(
    shape("path", {
      class: "playing-card-rank",
      d: letterPath(indexOf(face.charAt(0)), x * unit, y * unit, scale * unit),
      "stroke-width": String(RANK_STROKE * scale * unit),
    }),
    shape("path", { d: placed(pipsOf(face, large), 0, 0, unit) }),
  );
  return front;
}

/** Each face at the width it last had, so that resizing a window leaves nothing behind. */
const drawn = new Map<string | null, { width: number; original: SVGElement }>();

/** A new front for a card; a null face is veiled. Large cards have pips and court figures. */
export function createFront(face: string | null, size: CardSize): SVGElement {
  const known = drawn.get(face);
  const original = known?.width === size.cardWidth ? known.original : draw(face, size);
  drawn.set(face, { width: size.cardWidth, original });
  return original.cloneNode(true) as SVGElement;
}

/** A large card's front that stretches to the size that a stylesheet gives it. */
export function createScalableFront(face: string | null): SVGElement {
  const front = draw(face, { cardWidth: FACE_WIDTH, large: true });
  front.setAttribute("viewBox", `0 0 ${FACE_WIDTH} ${FACE_WIDTH * 1.4}`);
  return front;
}
