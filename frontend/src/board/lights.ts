/**
 * The rings on the columns that would take the cards in hand, and the shadow under dragged cards.
 * They are drawn out of sight when a card is pressed, so that a drag only has layers to move.
 */

import { COLUMNS } from "./cards";
import { element, updateAttribute } from "./dom";
import { columnX, type Layout, type Point, stepsIn } from "./layout";
import { targets } from "./rules";
import { columnSpots } from "./scene";
import type { BoardView } from "./types";

/** The last `count` cards of a column. */
export interface Reach {
  from: number;
  count: number;
}

interface Light {
  element: HTMLElement;
  /** Null while it is out of sight. */
  at: Point | null;
}

export interface Lights {
  layer: HTMLElement;
  depth: number;
  rings: Light[];
  aim: Light;
  shadow: Light;
  /** Where each column that would take the cards ends. */
  ends: Map<number, Point>;
}

export function createLights(): Lights {
  const light = (name: string): Light => ({ element: element("div", { class: name }), at: null });
  const rings = Array.from({ length: COLUMNS }, () => light("board-ring"));
  const [aim, shadow] = [light("board-aim"), light("board-shadow")];
  const layer = element("div", { class: "board-lights", hidden: "" });
  layer.append(...[...rings, aim, shadow].map((each) => each.element));
  return { layer, depth: 0, rings, aim, shadow, ends: new Map() };
}

export function moveLight(light: Light, to: Point | null): void {
  if (to === light.at) return;
  light.element.style.translate = to ? `${to.x}px ${to.y}px` : "";
  light.at = to;
}

/** Draws what these cards need, which repaints. Any number of them may move, down to `fewest`. */
export function prepareLights(
  lights: Lights,
  view: BoardView,
  layout: Layout,
  { from, count }: Reach,
  fewest: number,
): void {
  lights.ends.clear();
  for (let moved = fewest; moved <= count; moved++) {
    for (const to of targets(view, from, moved)) {
      const y = columnSpots(view, layout, to).at(-1)?.y ?? Math.round(layout.field.y);
      lights.ends.set(to, { x: columnX(layout, to), y });
    }
  }
  for (const [column, ring] of lights.rings.entries()) {
    updateAttribute(ring.element, "hidden", lights.ends.has(column) ? null : "");
  }
  const height = layout.cardHeight + (count - 1) * stepsIn(layout, 0, count).up;
  lights.shadow.element.style.height = `${Math.round(height)}px`;
  updateAttribute(lights.layer, "hidden", null);
}

export function lightUp({ rings, aim, ends }: Lights, aimed: number | null): void {
  for (const [column, ring] of rings.entries()) {
    moveLight(ring, column === aimed ? null : (ends.get(column) ?? null));
  }
  moveLight(aim, aimed === null ? null : (ends.get(aimed) ?? null));
}

export function putOutLights({ rings, aim, shadow }: Lights): void {
  for (const light of [...rings, aim, shadow]) moveLight(light, null);
}
