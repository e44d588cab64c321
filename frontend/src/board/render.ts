/** Updates the DOM to match the state, touching only what differs. */

import { updateAttribute } from "../dom";
import { RUNS } from "./cards";
import { hideTargets, prepareTargets, showTargets } from "./drop-targets";
import { highlightsOn } from "./highlights";
import { type Box, columnX, runBox } from "./layout";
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
  follow,
  indexAt,
  isAt,
  positionOf,
  put,
  type Sprite,
  setDepth,
  setHidden,
  setHighlight,
  setModifier,
  showSide,
} from "./sprite";
import { type BoardState, shownView, travelMsOf } from "./state";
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

export function placeSlots({ root, slots, layout }: BoardState): void {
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

export function spotsIn(state: BoardState, view: BoardView, column: number): Spot[] {
  const { held, layout } = state;
  const spots = (column === state.fanned ? fannedSpots : columnSpots)(view, layout, column);
  if (held?.from === column && !held.dragged) {
    for (const spot of spots.slice(-held.count)) spot.y += Math.round(layout.cardWidth * PULL);
  }
  return spots;
}

/** Lifts cards over all others, keeping their order. */
export function raise(state: BoardState, ids: number[]): void {
  const sprites = ids.flatMap((id) => state.sprites[id] ?? []);
  if (sprites.every(({ z }, index) => z === state.topZ - sprites.length + index + 1)) return;
  for (const sprite of sprites) setDepth(sprite, ++state.topZ);
}

/** Stacks the drop targets above all other cards, and these cards above the targets. */
export function raiseOverTargets(state: BoardState, ids: number[]): void {
  const { dropTargets } = state;
  const lowest = state.sprites[ids[0] ?? -1];
  if (dropTargets.depth !== state.topZ - ids.length || lowest?.z !== dropTargets.depth + 1) {
    dropTargets.depth = ++state.topZ;
    dropTargets.layer.style.zIndex = String(dropTargets.depth);
  }
  raise(state, ids);
}

function stack(state: BoardState, pile: Spot[], cues: Cues | undefined): void {
  let below = 0;
  for (const spot of pile) {
    const sprite = state.sprites[spot.id];
    if (!sprite) continue;
    if (sprite.pile !== spot.pile || sprite.z <= below) {
      const cue = cues?.get(spot.id);
      // A King ends on top of its completed run, but must stay under it until it leaves the column.
      const isWaitingKing = cue?.via && !spot.buried;
      if (isWaitingKing) sprite.element.animate({ zIndex: [sprite.z, sprite.z] }, cue.leave);
      setDepth(sprite, ++state.topZ);
    }
    sprite.pile = spot.pile;
    below = sprite.z;
  }
}

/** Hides fully covered cards, about half of the deck, which makes every frame cheaper. */
function hideOnceLanded(state: BoardState, buried: Sprite[]): void {
  clearTimeout(state.hideTimer);
  const drawn = buried.filter(({ hidden }) => !hidden);
  if (drawn.length === 0) return;
  const hide = () => {
    for (const sprite of drawn) {
      put(sprite, sprite);
      setHidden(sprite, true);
    }
  };
  state.hideTimer = window.setTimeout(hide, state.landsAt - performance.now() + SPARE_MS);
}

/** Resizes indexes in mid-flight, to keep that work out of the move's first frame. */
function resizeIndexesInFlight(state: BoardState, cards: { spot: Spot; sprite: Sprite }[]): void {
  const { layout } = state;
  clearTimeout(state.resizeTimer);
  const stale = cards.filter(
    ({ spot, sprite }) => spot.up && sprite.index !== indexAt(spot, layout),
  );
  if (stale.length === 0) return;
  const resize = () => {
    for (const { spot, sprite } of stale) showSide(sprite, spot, layout, { duration: 0, delay: 0 });
  };
  state.resizeTimer = window.setTimeout(resize, travelMsOf(state) / 2);
}

function renderTargets(state: BoardState, view: BoardView): void {
  const { dropTargets, held, layout } = state;
  const reach = held ?? state.pressed;
  // From the keyboard, naming a column moves as many of the held cards as fit there.
  if (reach)
    prepareTargets(dropTargets, view, layout, reach, held?.dragged === false ? 1 : reach.count);
  else updateAttribute(dropTargets.layer, "hidden", "");
  if (held) showTargets(dropTargets, held.aim);
  else hideTargets(dropTargets);
}

/** A cheaper `render`, for when cards are pressed or picked up but none has moved. */
export function renderHighlights(state: BoardState): void {
  const view = shownView(state);
  if (!view) return;
  const { cards, columns } = highlightsOn(state, view);
  state.sprites.forEach((sprite, id) => {
    setHighlight(sprite, cards.get(id) ?? "");
  });
  state.slots.columns.forEach((slot, column) => {
    updateAttribute(slot, "class", `board-slot board-slot-column ${columns.get(column) ?? ""}`);
  });
  renderTargets(state, view);
}

function modifierOf({ buried, dimmed, deep, pile }: Spot, { spread, goal }: BoardState): string {
  if (buried) return "is-buried";
  // Cards left over after a sprint fade behind the win animation.
  if (spread > 0 && goal < RUNS && pile !== "legs" && pile !== "runs") return "is-faded";
  if (deep) return "is-dimmed is-deep";
  return dimmed ? "is-dimmed" : "";
}

export function render(state: BoardState, travelMs = travelMsOf(state), cues?: Cues): void {
  const view = shownView(state);
  const { layout, held, sprites } = state;
  if (!view || layout.width === 0) return;
  const piles = [
    stockSpots(view, layout),
    ...view.columns.map((_, column) => spotsIn(state, view, column)),
    ...runPiles(view, layout, state.spread, state.spreadClearOf),
  ];
  const dragged = held?.dragged ? cardsIn(view, held.from).slice(-held.count) : [];
  const inFlight = state.anticipated?.cards ?? dragged;
  const cards = piles.flat().flatMap((spot) => {
    const sprite = sprites[spot.id];
    if (!sprite) return [];
    const elsewhere = !isAt(sprite, spot) || cues?.get(spot.id)?.route;
    const moves = elsewhere && !inFlight.includes(spot.id);
    return [{ spot, sprite, from: moves ? positionOf(sprite) : null }];
  });

  if (!sprites[0]?.element.parentNode) state.cards.append(...sprites.map(({ element }) => element));
  for (const pile of piles) stack(state, pile, cues);
  for (const { spot, sprite, from } of cards) {
    const cue = cues?.get(spot.id);
    const duration = Number.isNaN(sprite.x) ? 0 : travelMs;
    if (from && duration === 0) put(sprite, spot);
    else if (from && cue?.route) {
      follow(sprite, from, spot, cue.route);
      state.landsAt = Math.max(state.landsAt, performance.now() + cue.route.duration);
    } else if (from) {
      const delay = cue?.leave ?? 0;
      fly(sprite, from, spot, { duration, delay, via: cue?.via });
      state.landsAt = Math.max(state.landsAt, performance.now() + delay + duration);
    }
    setHidden(sprite, spot.buried === true && !sprite.flight);
    showSide(sprite, spot, layout, { duration, delay: cue?.turn ?? 0 });
    setModifier(sprite, modifierOf(spot, state));
  }
  resizeIndexesInFlight(state, cards);
  renderHighlights(state);
  updateAttribute(state.root, "data-celebrating", state.spread > 0 ? "" : null);
  updateAttribute(state.shade, "hidden", state.fanned === null ? "" : null);
  hideOnceLanded(
    state,
    cards.filter(({ spot }) => spot.buried).map(({ sprite }) => sprite),
  );
}
