/**
 * Rings on the columns that accept the held cards, and the cards' shadow during a drag. They are
 * painted off screen when a card is pressed, so that a drag only moves layers.
 */

import { element, updateAttribute } from "../dom";
import { COLUMNS } from "./cards";
import { columnX, type Layout, type Point, spacingIn } from "./layout";
import { columnSpots } from "./placement";
import { reachable } from "./transfer";
import type { BoardView } from "./types";

/** The last `count` cards of a column. */
export interface ColumnTail {
  from: number;
  count: number;
}

interface Marker {
  element: HTMLElement;
  /** Null while the marker is off screen. */
  at: Point | null;
}

export interface DropTargets {
  layer: HTMLElement;
  depth: number;
  rings: Marker[];
  aim: Marker;
  shadow: Marker;
  /** The position of the last card in each column that accepts the held cards. */
  ends: Map<number, Point>;
}

export function createDropTargets(): DropTargets {
  const marker = (name: string): Marker => ({ element: element("div", { class: name }), at: null });
  const rings = Array.from({ length: COLUMNS }, () => marker("board-ring"));
  const [aim, shadow] = [marker("board-aim"), marker("board-shadow")];
  const layer = element("div", { class: "board-targets", hidden: "" });
  layer.append(...[...rings, aim, shadow].map((each) => each.element));
  return { layer, depth: 0, rings, aim, shadow, ends: new Map() };
}

export function moveMarker(marker: Marker, to: Point | null): void {
  if (to === marker.at) return;
  marker.element.style.translate = to ? `${to.x}px ${to.y}px` : "";
  marker.at = to;
}

/** Repaints the markers for moving between `fewest` and `count` of these cards. */
export function prepareTargets(
  dropTargets: DropTargets,
  view: BoardView,
  layout: Layout,
  { from, count }: ColumnTail,
  fewest: number,
): void {
  dropTargets.ends.clear();
  for (let moved = fewest; moved <= count; moved++) {
    for (const to of reachable(view, from, moved)) {
      const y = columnSpots(view, layout, to).at(-1)?.y ?? Math.round(layout.field.y);
      dropTargets.ends.set(to, { x: columnX(layout, to), y });
    }
  }
  for (const [column, ring] of dropTargets.rings.entries()) {
    updateAttribute(ring.element, "hidden", dropTargets.ends.has(column) ? null : "");
  }
  const height = layout.cardHeight + (count - 1) * spacingIn(layout, 0, count).up;
  dropTargets.shadow.element.style.height = `${Math.round(height)}px`;
  updateAttribute(dropTargets.layer, "hidden", null);
}

export function showTargets({ rings, aim, ends }: DropTargets, aimed: number | null): void {
  for (const [column, ring] of rings.entries()) {
    moveMarker(ring, column === aimed ? null : (ends.get(column) ?? null));
  }
  moveMarker(aim, aimed === null ? null : (ends.get(aimed) ?? null));
}

export function hideTargets({ rings, aim, shadow }: DropTargets): void {
  for (const marker of [...rings, aim, shadow]) moveMarker(marker, null);
}

/**
 * The column to drop on, given the dragged cards' left edge, or null to put them back. A legal
 * column that the cards merely overlap wins over an illegal one that they cover.
 */
export function dropColumn(
  layout: Layout,
  x: number,
  from: number,
  legal: number[],
): number | null {
  const distance = (column: number) => Math.abs(columnX(layout, column) - x) / layout.pitch;
  const nearestOf = (columns: number[]) => columns.toSorted((a, b) => distance(a) - distance(b))[0];
  const nearest = nearestOf([...Array(COLUMNS).keys()]) ?? from;
  const nearestLegal = nearestOf(legal);
  // Cards mostly over their own column may be on their way back, so require more overlap.
  const reach = nearest === from ? 0.65 : 0.95;
  if (nearestLegal !== undefined && distance(nearestLegal) < reach) return nearestLegal;
  return nearest === from || distance(nearest) > 1 ? null : nearest;
}
