/** Draws a face: rank and suit share one top strip, so both show in a packed column. */

import { RANKS, rankOf, suitOf } from "./cards";
import { LETTERS, pipPath } from "./glyphs";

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

function draw(face: string | null, large: boolean): SVGElement {
  const front = shape("svg", { class: "playing-card-front", viewBox: "0 0 100 140" });
  if (!face) {
    front.classList.add("is-veiled");
    return front;
  }
  front.dataset.suit = suitOf(face);
  if (large && rankOf(face) > RANKS.indexOf("J")) front.dataset.figure = face;
  front.append(
    shape("path", {
      class: "playing-card-rank",
      d: LETTERS[indexOf(face.charAt(0))] ?? "",
      transform: large ? "translate(9 8.5) scale(.7)" : "translate(10 10) scale(1.15)",
    }),
    shape("path", { d: pipsOf(face, large) }),
  );
  return front;
}

const drawn = new Map<string, SVGElement>();

/** A new front for a card; a null face is veiled. Large cards have pips and court figures. */
export function createFront(face: string | null, large: boolean): SVGElement {
  const key = `${face}${large}`;
  const original = drawn.get(key) ?? draw(face, large);
  drawn.set(key, original);
  return original.cloneNode(true) as SVGElement;
}

export function createPip(suit: string): SVGElement {
  const pip = shape("svg", {
    class: "playing-card-pip",
    viewBox: "0 0 100 100",
    "data-suit": suit,
  });
  pip.append(shape("path", { d: pipPath(suit, 50, 50, 96) }));
  return pip;
}
