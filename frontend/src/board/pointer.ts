/** Mouse, finger and pen: a press becomes a tap, a drag or a long press. */

import { element } from "../dom";
import {
  attempt,
  fanOut,
  mostToHold,
  type PlayableState,
  pickUp,
  prepareMove,
  release,
  sendToBest,
} from "./actions";
import { dropColumn, moveMarker, showTargets } from "./drop-targets";
import { type Point, spacingIn } from "./layout";
import { type Spot, spotAt } from "./placement";
import { spotsIn } from "./render";
import { cardsIn } from "./rules";
import { put } from "./sprite";
import { type BoardState, playableView } from "./state";

const DRAG_FROM_PX = 6;
/** A brief drag that ends this close to its start counts as a tap. */
const SLIP_PX = 14;
const LONG_PRESS_MS = 400;
/** A tap this soon after another on the same spot is the second half of a double click. */
const REPEAT_MS = 250;

interface Press {
  pointer: number;
  card: Spot;
  from: number;
  count: number;
  start: Point;
  time: number;
  /** The table's corner on the page. */
  origin: Point;
  phase: "pressed" | "repeated" | "fanned" | "dragging";
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
const pointOf = (event: MouseEvent, origin: Point) => ({
  x: event.clientX - origin.x,
  y: event.clientY - origin.y,
});

/**
 * Stops the browser from treating a quick drag as a fling, and swallowing the next tap on a button.
 * That also blocks pinching, so it is skipped while the page is zoomed in.
 */
function claimTouch(event: TouchEvent): void {
  if ((window.visualViewport?.scale ?? 1) <= 1) event.preventDefault();
}

/** Tests final positions, not animated ones, so that animation never delays play. */
function cardAt(state: BoardState, point: Point): Spot | undefined {
  const view = playableView(state);
  if (!view) return undefined;
  const spots =
    state.fanned === null
      ? view.columns.flatMap((_, column) => spotsIn(state, view, column))
      : spotsIn(state, view, state.fanned).filter((spot) => spot.up);
  return spotAt(spots, state.layout, point);
}

/** Moves the dragged cards with the pointer, and returns the column they would drop on. */
function dragTo(state: BoardState, press: Press, point: Point): number | null {
  const { view, held, layout, dropTargets } = state;
  if (!view || !held) return null;
  const x = press.card.x + point.x - press.start.x;
  const y = press.card.y + point.y - press.start.y;
  const step = spacingIn(layout, 0, held.count).up;
  for (const [index, id] of cardsIn(view, held.from).slice(-held.count).entries()) {
    const sprite = state.sprites[id];
    if (sprite) put(sprite, { x: Math.round(x), y: Math.round(y + index * step) });
  }
  moveMarker(dropTargets.shadow, { x: Math.round(x), y: Math.round(y) });
  if (point.y < -layout.cardHeight / 2) return null;
  return dropColumn(layout, x, held.from, [...dropTargets.ends.keys()]);
}

export function listenToPointer(state: PlayableState): void {
  const { signal } = state.lifetime;
  const surface = element("div", { class: "board-surface" });
  state.cards.after(surface);
  let press: Press | null = null;
  /** In the window's coordinates. */
  let lastTap = { x: 0, y: 0, time: Number.NEGATIVE_INFINITY };
  let timer = 0;

  function end(): void {
    clearTimeout(timer);
    press = null;
    state.pressed = null;
  }

  function noteTap({ x, y, timeStamp }: PointerEvent): void {
    lastTap = { x, y, time: timeStamp };
  }

  /** The current press. It is cancelled if an undo or another tab has moved its cards. */
  function current(event: PointerEvent): Press | null {
    if (press?.pointer !== event.pointerId) return null;
    const view = playableView(state);
    const stays = view && cardsIn(view, press.from).at(-press.count) === press.card.id;
    if (!stays || (press.phase === "dragging" && !state.held?.dragged)) end();
    return press;
  }

  function onDown(event: PointerEvent): void {
    if (!event.isPrimary) return;
    const origin = surface.getBoundingClientRect();
    const start = pointOf(event, origin);
    const card = cardAt(state, start);
    end();
    if (!state.view || typeof card?.pile !== "number") {
      release(state);
      return;
    }
    const from = card.pile;
    if (event.button === 2 && !state.held) fanOut(state, from);
    if (event.button !== 0) return;
    if (state.held) release(state);
    const cards = cardsIn(state.view, from);
    const count = cards.length - cards.indexOf(card.id);
    const time = event.timeStamp;
    const repeats = time - lastTap.time < REPEAT_MS && distance(event, lastTap) < SLIP_PX;
    const phase = repeats ? "repeated" : "pressed";
    press = { pointer: event.pointerId, card, from, count, start, time, origin, phase };
    prepareMove(state, { from, count });
    surface.setPointerCapture(event.pointerId);
    timer = window.setTimeout(() => {
      if (press && state.fanned === null && fanOut(state, from)) press.phase = "fanned";
    }, LONG_PRESS_MS);
  }

  function updateCursor({ offsetX, offsetY }: PointerEvent): void {
    const card = cardAt(state, { x: offsetX, y: offsetY });
    const { view } = state;
    const grabs =
      view &&
      typeof card?.pile === "number" &&
      cardsIn(view, card.pile).toReversed().indexOf(card.id) < mostToHold(state, view, card.pile);
    surface.style.cursor = grabs ? "grab" : "";
  }

  function onMove(event: PointerEvent): void {
    const active = current(event);
    if (!active) {
      if (event.pointerType === "mouse") updateCursor(event);
      return;
    }
    const point = pointOf(event, active.origin);
    if (active.phase !== "dragging") {
      if (distance(point, active.start) < (active.phase === "fanned" ? SLIP_PX : DRAG_FROM_PX))
        return;
      clearTimeout(timer);
      if (!pickUp(state, active.from, active.count, true)) {
        end();
        return;
      }
      active.phase = "dragging";
    }
    const aim = dragTo(state, active, point);
    if (state.held && state.held.aim !== aim) {
      state.held.aim = aim;
      showTargets(state.dropTargets, aim);
    }
  }

  function onUp(event: PointerEvent): void {
    const active = current(event);
    if (!active) return;
    end();
    const { from, count, phase, start } = active;
    const point = pointOf(event, active.origin);
    const slipped = distance(point, start) < SLIP_PX && event.timeStamp - active.time < REPEAT_MS;
    if (phase === "dragging" && !slipped) {
      const to = dragTo(state, active, point);
      if (to === null) release(state);
      else attempt(state, ["move", from, count, to]);
    } else if (phase !== "fanned") {
      noteTap(event);
      if (phase !== "repeated") sendToBest(state, from, count);
    }
  }

  function onCancel(event: PointerEvent): void {
    if (press?.pointer !== event.pointerId) return;
    if (press.phase === "dragging") release(state);
    end();
  }

  // Note taps on buttons too: Resume disappears, and a double click's second half would hit a card.
  window.addEventListener("pointerup", (event) => event.target === surface || noteTap(event), {
    signal,
  });
  surface.addEventListener("pointerdown", onDown, { signal });
  surface.addEventListener("pointermove", onMove, { signal });
  surface.addEventListener("pointerup", onUp, { signal });
  surface.addEventListener("pointercancel", onCancel, { signal });
  surface.addEventListener("lostpointercapture", onCancel, { signal });
  surface.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  surface.addEventListener("touchstart", claimTouch, { signal });
  signal.addEventListener("abort", end);
}
