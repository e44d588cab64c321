/**
 * One card's element. Its style always holds where the card belongs; animations only show it
 * getting there, so interrupting them can never leave a card in the wrong place.
 */

import { element, updateAttribute } from "./dom";
import { createFront } from "./face";
import type { Point } from "./layout";
import type { Pose, Spot } from "./placement";
import type { Index, Print } from "./print";

export interface Sprite extends Point {
  element: HTMLElement;
  front: SVGElement | null;
  /** What was last written to the element: reading it back for 104 cards at each move is slow. */
  face: string | null;
  /** Null while the card shows its back. */
  index: Index | null;
  named: string | null;
  look: string;
  mark: string;
  hidden: boolean;
  pile: Spot["pile"] | null;
  angle: number;
  scale: number;
  z: number;
  flight: Animation | null;
  turn: Animation[];
}

export interface Flight {
  duration: number;
  delay: number;
  /** A place to go to at once, and to wait at until the delay is over. */
  via?: Point | undefined;
}

const EASING = "cubic-bezier(.2,.7,.3,1)";
/** Flights start this far in, or their first frame would show the card still at rest. */
const FRAME_MS = 16;
const translation = ({ x, y }: Point) => `${x}px ${y}px`;

export function createSprite(): Sprite {
  return {
    element: element("div", { class: "playing-card", hidden: "" }),
    front: null,
    face: null,
    index: null,
    named: null,
    look: "",
    mark: "",
    // Until a view places it: a puzzle leaves the stock out.
    hidden: true,
    pile: null,
    x: Number.NaN,
    y: Number.NaN,
    angle: 0,
    scale: 1,
    z: 0,
    flight: null,
    turn: [],
  };
}

/** Where the card is on screen at this instant. Read these before any write: it may restyle. */
export function positionOf(sprite: Sprite): Point {
  if (sprite.flight?.playState !== "running") return { x: sprite.x, y: sprite.y };
  const [x = 0, y = 0] = getComputedStyle(sprite.element)
    .translate.split(" ")
    .map(Number.parseFloat);
  return { x: x || 0, y };
}

export function isAt(sprite: Sprite, { x, y, angle = 0, scale = 1 }: Pose): boolean {
  return sprite.x === x && sprite.y === y && sprite.angle === angle && sprite.scale === scale;
}

export function put(sprite: Sprite, { x, y, angle = 0, scale = 1 }: Pose): void {
  const { style } = sprite.element;
  sprite.flight?.cancel();
  style.translate = translation({ x, y });
  if (angle !== sprite.angle) style.rotate = angle ? `${angle}deg` : "";
  if (scale !== sprite.scale) style.transform = scale === 1 ? "" : `scale(${scale})`;
  Object.assign(sprite, { x, y, angle, scale, flight: null });
}

export function fly(sprite: Sprite, from: Point, to: Pose, { duration, delay, via }: Flight): void {
  const posture: Keyframe = { easing: EASING };
  if ((to.angle ?? 0) !== sprite.angle) posture.rotate = `${sprite.angle}deg`;
  if ((to.scale ?? 1) !== sprite.scale) posture.transform = `scale(${sprite.scale})`;
  put(sprite, to);
  const start = { ...posture, translate: translation(from) };
  const end = { translate: translation(to) };
  if (!via || (via.x === from.x && via.y === from.y)) {
    const timing = { duration, delay: delay - FRAME_MS, fill: "backwards" } as const;
    sprite.flight = sprite.element.animate([start, end], timing);
    return;
  }
  const total = delay + duration;
  const stop = (time: number) => ({
    ...posture,
    translate: translation(via),
    offset: time / total,
  });
  const stops = [stop(Math.min(duration, delay)), stop(delay)];
  sprite.flight = sprite.element.animate([start, ...stops, end], total);
}

export function setHidden(sprite: Sprite, hidden: boolean): void {
  if (hidden !== sprite.hidden) sprite.element.hidden = hidden;
  sprite.hidden = hidden;
}

export function setLook(sprite: Sprite, look: string): void {
  if (look !== sprite.look) sprite.element.className = `playing-card ${look} ${sprite.mark}`;
  sprite.look = look;
}

export function setMark(sprite: Sprite, mark: string): void {
  if (mark !== sprite.mark) sprite.element.className = `playing-card ${sprite.look} ${mark}`;
  sprite.mark = mark;
}

export function setDepth(sprite: Sprite, z: number): void {
  sprite.z = z;
  sprite.element.style.zIndex = String(z);
}

/** Leaves the card lying on one side. A back that cannot be seen any more is no longer drawn. */
export function endTurn(sprite: Sprite): void {
  for (const animation of sprite.turn.splice(0)) animation.cancel();
  updateAttribute(sprite.element, "data-turned", sprite.front ? "" : null);
}

export function indexAt(spot: Spot, print: Print): Index {
  return spot.index ?? print.indexes[0];
}

/**
 * Shows the side of the card that a spot calls for, turning it over in `duration` if not 0. Only
 * with no `duration` is a face that already shows redrawn for its index: see `reprintInFlight`.
 */
export function showSide(
  sprite: Sprite,
  spot: Spot,
  print: Print,
  { duration, delay }: Flight,
): void {
  const named = typeof spot.pile === "number" ? spot.face : null;
  if (named !== sprite.named) updateAttribute(sprite.element, "data-card", named);
  sprite.named = named;
  const index = spot.up ? indexAt(spot, print) : null;
  const canWait = duration > 0 && index && sprite.index;
  if (spot.face === sprite.face && (index === sprite.index || canWait)) return;
  sprite.index = index;
  sprite.face = spot.face;
  const previous = sprite.front;
  const front = index && createFront(spot.face, print, index);
  sprite.front = front;
  sprite.element.replaceChildren(...(front ? [front] : []));
  if (previous && front) {
    // Its awaited face or another index has come, perhaps in mid-turn: let the turn carry on with it.
    const reveal = sprite.turn[1]?.effect;
    if (reveal instanceof KeyframeEffect) reveal.target = front;
    return;
  }
  endTurn(sprite);
  if (duration === 0) return;
  if (!front) {
    sprite.turn = [sprite.element.animate({ scale: ["0 1", "1 1"] }, duration / 2)];
    return;
  }
  const timing = { duration, delay, fill: "backwards" } as const;
  const spin = sprite.element.animate({ scale: ["1 1", "0 1.04", "1 1"] }, timing);
  const reveal = front.animate({ opacity: [0, 0, 1, 1], offset: [0, 0.5, 0.5, 1] }, timing);
  spin.onfinish = () => endTurn(sprite);
  sprite.turn = [spin, reveal];
  sprite.element.removeAttribute("data-turned");
}
