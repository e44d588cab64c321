/** Updates the DOM to match the state, touching only what differs. */

import { updateAttribute } from "../dom";
import { RUNS } from "./cards";
import { hideTargets, prepareTargets, showTargets } from "./drop-targets";
import { type Box, columnX, runBox } from "./layout";
import { marksOn } from "./marks";
import {
  columnSpots,
  fannedSpots,
  packetPoint,
  runPiles,
  type Spot,
  stockSpots,
} from "./placement";
import { cardsIn } from "./rules";
import {
  fly,
  indexAt,
  isAt,
  positionOf,
  put,
  type Sprite,
  setDepth,
  setHidden,
  setLook,
  setMark,
  showSide,
} from "./sprite";
import { beatOf, shownView, type TableState } from "./state";
import type { Cues } from "./timing";
import type { BoardView } from "./types";

/** Animations start on the next frame, so they end a little later than computed. */
const SPARE_MS = 200;
/** How far cards held by keyboard are pulled out of their column, in card widths. */
const PULL = 0.08;

export function placeBox({ style }: HTMLElement, { x, y, width, height }: Box): void {
  Object.assign(style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
}

export function placeSlots({ root, slots, layout }: TableState): void {
  const size = { width: layout.cardWidth, height: layout.cardHeight };
  root.style.setProperty("--card-width", `${size.width}px`);
  root.style.setProperty("--card-height", `${size.height}px`);
  root.dataset.shelf = layout.shelf;
  for (const [column, slot] of slots.columns.entries()) {
    placeBox(slot, { x: columnX(layout, column), y: Math.round(layout.field.y), ...size });
  }
  placeBox(slots.stock, { ...packetPoint(layout, 0), ...size });
  for (const [run, slot] of slots.runs.entries()) placeBox(slot, runBox(layout, run));
}

export function spotsIn(table: TableState, view: BoardView, column: number): Spot[] {
  const { grip, layout } = table;
  const spots = (column === table.fanned ? fannedSpots : columnSpots)(view, layout, column);
  if (grip?.from === column && !grip.dragged) {
    for (const spot of spots.slice(-grip.count)) spot.y += Math.round(layout.cardWidth * PULL);
  }
  return spots;
}

/** Lifts cards over all others, keeping their order. */
export function raise(table: TableState, ids: number[]): void {
  const sprites = ids.flatMap((id) => table.sprites[id] ?? []);
  if (sprites.every(({ z }, index) => z === table.topZ - sprites.length + index + 1)) return;
  for (const sprite of sprites) setDepth(sprite, ++table.topZ);
}

/** Stacks the drop targets above all other cards, and these cards above the targets. */
export function raiseOverTargets(table: TableState, ids: number[]): void {
  const { dropTargets } = table;
  const lowest = table.sprites[ids[0] ?? -1];
  if (dropTargets.depth !== table.topZ - ids.length || lowest?.z !== dropTargets.depth + 1) {
    dropTargets.depth = ++table.topZ;
    dropTargets.layer.style.zIndex = String(dropTargets.depth);
  }
  raise(table, ids);
}

function stack(table: TableState, pile: Spot[], cues: Cues | undefined): void {
  let below = 0;
  for (const spot of pile) {
    const sprite = table.sprites[spot.id];
    if (!sprite) continue;
    if (sprite.pile !== spot.pile || sprite.z <= below) {
      const cue = cues?.get(spot.id);
      // A King ends on top of its completed run, but must stay under it until it leaves the column.
      const isWaitingKing = cue?.via && !spot.buried;
      if (isWaitingKing) sprite.element.animate({ zIndex: [sprite.z, sprite.z] }, cue.leave);
      setDepth(sprite, ++table.topZ);
    }
    sprite.pile = spot.pile;
    below = sprite.z;
  }
}

/** Hides fully covered cards, about half of the deck, which makes every frame cheaper. */
function hideOnceLanded(table: TableState, buried: Sprite[]): void {
  clearTimeout(table.restTimer);
  const drawn = buried.filter(({ hidden }) => !hidden);
  if (drawn.length === 0) return;
  const hide = () => {
    for (const sprite of drawn) {
      put(sprite, sprite);
      setHidden(sprite, true);
    }
  };
  table.restTimer = window.setTimeout(hide, table.landsAt - performance.now() + SPARE_MS);
}

/** Resizes indexes in mid-flight, to keep that work out of the move's first frame. */
function reprintInFlight(table: TableState, cards: { spot: Spot; sprite: Sprite }[]): void {
  const { layout } = table;
  clearTimeout(table.reprintTimer);
  const stale = cards.filter(
    ({ spot, sprite }) => spot.up && sprite.index !== indexAt(spot, layout),
  );
  if (stale.length === 0) return;
  const reprint = () => {
    for (const { spot, sprite } of stale) showSide(sprite, spot, layout, { duration: 0, delay: 0 });
  };
  table.reprintTimer = window.setTimeout(reprint, beatOf(table) / 2);
}

function renderTargets(table: TableState, view: BoardView): void {
  const { dropTargets, grip, layout } = table;
  const reach = grip ?? table.pressed;
  // From the keyboard, naming a column moves as many of the held cards as fit there.
  if (reach)
    prepareTargets(dropTargets, view, layout, reach, grip?.dragged === false ? 1 : reach.count);
  else updateAttribute(dropTargets.layer, "hidden", "");
  if (grip) showTargets(dropTargets, grip.aim);
  else hideTargets(dropTargets);
}

/** A cheaper `render`, for when cards are pressed or picked up but none has moved. */
export function renderMarks(table: TableState): void {
  const view = shownView(table);
  if (!view) return;
  const { cards, columns } = marksOn(table, view);
  table.sprites.forEach((sprite, id) => {
    setMark(sprite, cards.get(id) ?? "");
  });
  table.slots.columns.forEach((slot, column) => {
    updateAttribute(slot, "class", `board-slot board-slot-column ${columns.get(column) ?? ""}`);
  });
  renderTargets(table, view);
}

function lookOf({ buried, dimmed, pile }: Spot, { spread, goal }: TableState): string {
  if (buried) return "is-buried";
  // Cards left over after a sprint fade behind the win animation.
  if (spread > 0 && goal < RUNS && pile !== "legs" && pile !== "runs") return "is-faded";
  return dimmed ? "is-dimmed" : "";
}

export function render(table: TableState, beat = beatOf(table), cues?: Cues): void {
  const view = shownView(table);
  const { layout, grip, sprites } = table;
  if (!view || layout.width === 0) return;
  const piles = [
    stockSpots(view, layout),
    ...view.columns.map((_, column) => spotsIn(table, view, column)),
    ...runPiles(view, layout, table.spread),
  ];
  const dragged = grip?.dragged ? cardsIn(view, grip.from).slice(-grip.count) : [];
  const aloft = table.anticipated?.cards ?? dragged;
  const cards = piles.flat().flatMap((spot) => {
    const sprite = sprites[spot.id];
    if (!sprite) return [];
    const moves = !isAt(sprite, spot) && !aloft.includes(spot.id);
    return [{ spot, sprite, from: moves ? positionOf(sprite) : null }];
  });

  if (!sprites[0]?.element.parentNode) table.cards.append(...sprites.map(({ element }) => element));
  for (const pile of piles) stack(table, pile, cues);
  for (const { spot, sprite, from } of cards) {
    const cue = cues?.get(spot.id);
    const duration = Number.isNaN(sprite.x) ? 0 : beat;
    if (from && duration === 0) put(sprite, spot);
    else if (from) {
      const delay = cue?.leave ?? 0;
      fly(sprite, from, spot, { duration, delay, via: cue?.via });
      table.landsAt = Math.max(table.landsAt, performance.now() + delay + duration);
    }
    setHidden(sprite, spot.buried === true && !sprite.flight);
    showSide(sprite, spot, layout, { duration, delay: cue?.turn ?? 0 });
    setLook(sprite, lookOf(spot, table));
  }
  reprintInFlight(table, cards);
  renderMarks(table);
  updateAttribute(table.shade, "hidden", table.fanned === null ? "" : null);
  hideOnceLanded(
    table,
    cards.filter(({ spot }) => spot.buried).map(({ sprite }) => sprite),
  );
}
