/**
 * One card's element. Its style always holds the card's final position, and animations only show
 * the way there, so an interrupted animation never leaves a card in the wrong place.
 */

import { element, updateAttribute } from "../dom";
import { createFront } from "./face";
import type { FaceMetrics, Index } from "./face-metrics";
import type { Point } from "./layout";
import type { Pose, Spot } from "./placement";

export interface Sprite extends Point {
  element: HTMLElement;
  front: SVGElement | null;
  /** The fields below cache what the element shows, since reading 104 elements per move is slow. */
  face: string | null;
  /** Null while the card shows its back. */
  index: Index | null;
  cardAttribute: string | null;
  modifier: string;
  highlight: string;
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
  /** A point that the card flies to first, and waits at until the delay is over. */
  via?: Point | undefined;
}

/** Where a card is after each move of a transfer but the last. */
export interface Route {
  stops: Point[];
  duration: number;
}

const EASING = "cubic-bezier(.2,.7,.3,1)";
/** Flights start one frame in, so that their first frame already shows movement. */
const FRAME_MS = 16;
const translation = ({ x, y }: Point) => `${x}px ${y}px`;

export function createSprite(): Sprite {
  return {
    element: element("div", { class: "playing-card", hidden: "" }),
    front: null,
    face: null,
    index: null,
    cardAttribute: null,
    modifier: "",
    highlight: "",
    // Hidden until a view places it: a puzzle's view has no stock.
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

/** The card's current position on screen. Call it before any DOM write, since it reads styles. */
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
  const initial: Keyframe = { easing: EASING };
  if ((to.angle ?? 0) !== sprite.angle) initial.rotate = `${sprite.angle}deg`;
  if ((to.scale ?? 1) !== sprite.scale) initial.transform = `scale(${sprite.scale})`;
  put(sprite, to);
  const start = { ...initial, translate: translation(from) };
  const end = { translate: translation(to) };
  if (!via || (via.x === from.x && via.y === from.y)) {
    const timing = { duration, delay: delay - FRAME_MS, fill: "backwards" } as const;
    sprite.flight = sprite.element.animate([start, end], timing);
    return;
  }
  const total = delay + duration;
  const stop = (time: number) => ({
    ...initial,
    translate: translation(via),
    offset: time / total,
  });
  const stops = [stop(Math.min(duration, delay)), stop(delay)];
  sprite.flight = sprite.element.animate([start, ...stops, end], total);
}

export function follow(sprite: Sprite, from: Point, to: Pose, { stops, duration }: Route): void {
  put(sprite, to);
  const frames = [from, ...stops, to].map((at) => ({ translate: translation(at), easing: EASING }));
  sprite.flight = sprite.element.animate(frames, duration);
}

export function setHidden(sprite: Sprite, hidden: boolean): void {
  if (hidden !== sprite.hidden) sprite.element.hidden = hidden;
  sprite.hidden = hidden;
}

export function setModifier(sprite: Sprite, modifier: string): void {
  if (modifier !== sprite.modifier)
    sprite.element.className = `playing-card ${modifier} ${sprite.highlight}`;
  sprite.modifier = modifier;
}

export function setHighlight(sprite: Sprite, highlight: string): void {
  if (highlight !== sprite.highlight)
    sprite.element.className = `playing-card ${sprite.modifier} ${highlight}`;
  sprite.highlight = highlight;
}

export function setDepth(sprite: Sprite, z: number): void {
  sprite.z = z;
  sprite.element.style.zIndex = String(z);
}

/** Ends any flip animation. `data-turned` stops the back from being painted under the face. */
export function endFlip(sprite: Sprite): void {
  for (const animation of sprite.turn.splice(0)) animation.cancel();
  updateAttribute(sprite.element, "data-turned", sprite.front ? "" : null);
}

export function indexAt(spot: Spot, metrics: FaceMetrics): Index {
  return spot.index ?? metrics.indexes[0];
}

/**
 * Shows the side that `spot` asks for, flipping the card over `duration` ms. A visible face gets a
 * new index size only when `duration` is 0: see `resizeIndexesInFlight`.
 */
export function showSide(
  sprite: Sprite,
  spot: Spot,
  metrics: FaceMetrics,
  { duration, delay }: Flight,
): void {
  const cardAttribute = typeof spot.pile === "number" ? spot.face : null;
  if (cardAttribute !== sprite.cardAttribute)
    updateAttribute(sprite.element, "data-card", cardAttribute);
  sprite.cardAttribute = cardAttribute;
  const index = spot.up ? indexAt(spot, metrics) : null;
  const canWait = duration > 0 && index && sprite.index;
  if (spot.face === sprite.face && (index === sprite.index || canWait)) return;
  sprite.index = index;
  sprite.face = spot.face;
  const previous = sprite.front;
  const front = index && createFront(spot.face, metrics, index);
  sprite.front = front;
  sprite.element.replaceChildren(...(front ? [front] : []));
  if (previous && front) {
    // The front was replaced, perhaps in mid-flip: move the flip's animation to the new front.
    const reveal = sprite.turn[1]?.effect;
    if (reveal instanceof KeyframeEffect) reveal.target = front;
    return;
  }
  endFlip(sprite);
  if (duration === 0) return;
  if (!front) {
    sprite.turn = [sprite.element.animate({ scale: ["0 1", "1 1"] }, duration / 2)];
    return;
  }
  const timing = { duration, delay, fill: "backwards" } as const;
  const spin = sprite.element.animate({ scale: ["1 1", "0 1.04", "1 1"] }, timing);
  const reveal = front.animate({ opacity: [0, 0, 1, 1], offset: [0, 0.5, 0.5, 1] }, timing);
  spin.onfinish = () => endFlip(sprite);
  sprite.turn = [spin, reveal];
  sprite.element.removeAttribute("data-turned");
}
