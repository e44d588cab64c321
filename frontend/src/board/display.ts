/** Layout and display, shared by playable boards and read-only viewers. */

import { CARDS, RUN_LENGTH, RUNS } from "./cards";
import { type Change, changeBetween } from "./change";
import { clearHint } from "./hint";
import { layoutFor, STOCK_PACKETS } from "./layout";
import { applyLooks } from "./looks";
import { packetPoint, stockSpots } from "./placement";
import { placeSlots, render } from "./render";
import { cardsIn, isWon } from "./rules";
import { playSound, prepareSound } from "./sound";
import { endFlip, put, showSide } from "./sprite";
import { type BoardState, travelMsOf } from "./state";
import { changeCues, openingCues, stepCues } from "./timing";
import { stackLength } from "./transfer";
import type { BoardView, Edges, Motion } from "./types";

const SPREAD_AT_ONCE = 4;

/** Lays the board out for its size and settings. Returns whether the layout changed. */
export function fit(state: BoardState): boolean {
  const { root, controls, settings } = state;
  applyLooks(root, settings);
  const layout = layoutFor({
    width: root.clientWidth,
    height: root.clientHeight,
    leftHanded: settings.left_handed,
    largePrint: settings.large_print,
    numbered: root.classList.contains("is-numbered"),
    controlsHeight: controls?.offsetHeight ?? null,
  });
  if (JSON.stringify(layout) === JSON.stringify(state.layout)) return false;
  const columnsStay =
    layout.width === state.layout.width && layout.cardWidth === state.layout.cardWidth;
  // A rotation or resize invalidates the pointer's coordinates, so cancel the drag.
  if (!columnsStay && state.held?.dragged) state.held = null;
  state.layout = layout;
  placeSlots(state);
  render(state, 0);
  return true;
}

export function mount(state: BoardState, container: HTMLElement, onResize: () => void): void {
  if (state.settings.sound) prepareSound();
  container.append(state.root);
  onResize();
  const observer = new ResizeObserver(onResize);
  observer.observe(state.root);
  state.lifetime.signal.addEventListener("abort", () => {
    observer.disconnect();
    clearTimeout(state.spreadTimer);
    clearTimeout(state.hideTimer);
    clearTimeout(state.resizeTimer);
    state.root.remove();
  });
}

export function setGoal(state: BoardState, goal: number): void {
  state.goal = goal;
  for (const [run, slot] of state.slots.runs.entries()) slot.hidden = run >= goal;
}

/** Gathers every card face down on the stock, ready to be dealt out. */
function returnToStock(state: BoardState, view: BoardView): void {
  const { layout } = state;
  const top = {
    ...packetPoint(layout, STOCK_PACKETS - 1),
    pile: "stock",
    up: false,
    face: null,
  } as const;
  const dealt = [...view.columns.flat(), ...view.runs.flat()].map((id) => ({ id, ...top }));
  for (const spot of [...stockSpots(view, layout), ...dealt]) {
    const sprite = state.sprites[spot.id];
    if (!sprite) continue;
    put(sprite, spot);
    endFlip(sprite);
    showSide(sprite, spot, layout, { duration: 0, delay: 0 });
  }
}

/** The win animation. It spreads a few cards at a time, to keep each frame's work small. */
function celebrate(state: BoardState, cards: number, delay: number, done: () => void): void {
  state.spreadTimer = window.setTimeout(() => {
    if (state.spread >= cards) return done();
    const travelMs = travelMsOf(state);
    state.spread = Math.min(state.spread + SPREAD_AT_ONCE, cards);
    render(state, travelMs * 1.5);
    const untilSeen = state.landsAt - performance.now() + travelMs * 3;
    celebrate(state, cards, state.spread < cards ? travelMs / 3 : untilSeen, done);
  }, delay);
}

export function leaveRoom(state: BoardState, edges: Edges): void {
  state.spreadClearOf = edges;
  if (!state.lifetime.signal.aborted) render(state);
}

function playSoundsFor(won: boolean, { step, completed }: Change): void {
  if (step.kind !== "none") playSound(step.kind === "deal" ? "deal" : "move");
  if (completed.length > 0) playSound(won ? "win" : "run");
}

/** Clears the held cards, hint and highlights that the new view makes obsolete. */
function clearObsolete(
  state: BoardState,
  before: BoardView | null,
  view: BoardView,
  change: Change | null,
): void {
  const { held } = state;
  const heldIn = (shown: BoardView | null) =>
    String(held && shown && cardsIn(shown, held.from).slice(-held.count));
  if (held && (heldIn(before) !== heldIn(view) || held.count > stackLength(view, held.from))) {
    state.held = null;
  }
  if (change?.step.kind === "none" && change.completed.length === 0) return;
  clearHint(state);
  state.fanned = null;
  state.refusedColumns = [];
  state.lastMoved =
    change?.step.kind === "move" && !change.completed.length ? change.step.cards : [];
}

/** Shows a view. Returns its change from the previous view, or null for a game's first view. */
export function showView(state: BoardState, view: BoardView, motion: Motion): Change | null {
  const before = state.view;
  const change = before && motion !== "deal" ? changeBetween(before, view) : null;
  const travelMs = motion === "none" ? 0 : travelMsOf(state);
  // A viewer of a sprint keeps showing the final position, without the win animation.
  const goal = state.controls ? state.goal : RUNS;
  const won = isWon(view, goal);
  const hasJustWon = won && !(before && isWon(before, goal));
  state.view = view;
  clearObsolete(state, before, view, change);
  if (!won) {
    clearTimeout(state.spreadTimer);
    state.spread = 0;
  } else if (hasJustWon && (travelMs === 0 || !change)) state.spread = CARDS;

  if (motion === "deal" && travelMs > 0) {
    returnToStock(state, view);
    render(state, travelMs, openingCues(view, travelMs));
  } else if (before && state.steps.length > 0 && travelMs > 0) {
    render(state, travelMs, stepCues(before, state.steps, state.layout, travelMs));
  } else if (change && travelMs > 0) {
    const busy = state.landsAt - performance.now();
    render(state, travelMs, changeCues(change, state.layout, travelMs, busy));
  } else {
    for (const sprite of state.sprites) endFlip(sprite);
    render(state, 0);
  }

  if (hasJustWon && state.spread === 0) {
    const [cards, delay] = [view.runs.length * RUN_LENGTH, state.landsAt - performance.now()];
    state.celebration = new Promise((done) => celebrate(state, cards, delay, done));
  }
  if (state.settings.sound && motion === "deal") playSound("deal");
  else if (state.settings.sound && motion === "move" && change) playSoundsFor(won, change);
  return change;
}
