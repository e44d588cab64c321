/**
 * Starts the cards moving in the frame of the input, and tells the page once that frame is painted.
 * Sending the play and starting its animations take several frames on a slow phone.
 */

import { afterPaint } from "../after-paint";
import { changeBetween } from "./change";
import { hideTargets } from "./drop-targets";
import type { Layout, Point } from "./layout";
import { columnSpots, landingSpots, type Spot, stockSpots } from "./placement";
import { raise, render } from "./render";
import { cardsIn, refusal } from "./rules";
import { positionOf, put } from "./sprite";
import { type BoardState, playableView, travelMsOf } from "./state";
import type { BoardView, Play } from "./types";

type OnPlay = (play: Play) => void;

/** The share of its journey that a card covers in about one frame. */
const FIRST_STEP = 0.25;

function firstCardsOf(view: BoardView, play: Play): number[] {
  return play[0] === "deal" ? view.stock.slice(0, 1) : cardsIn(view, play[1]).slice(-play[2]);
}

function takeFirstStep(state: BoardState, id: number, goal: Point, share: number): void {
  const sprite = state.sprites[id];
  if (!sprite) return;
  const { x, y } = positionOf(sprite);
  put(sprite, { x: Math.round(x + (goal.x - x) * share), y: Math.round(y + (goal.y - y) * share) });
}

/** Tells the page about the anticipated play, if there is one. */
function notifyPage(state: BoardState): void {
  const { anticipated } = state;
  if (!anticipated) return;
  state.anticipated = null;
  const view = playableView(state);
  if (view) anticipated.notify(view);
  if (!view || state.view === view) render(state);
}

function startMoving(
  state: BoardState,
  goals: Spot[],
  share: number,
  notify: (view: BoardView) => void,
): void {
  const cards = goals.map(({ id }) => id);
  for (const goal of goals) takeFirstStep(state, goal.id, goal, share);
  raise(state, cards);
  hideTargets(state.dropTargets);
  state.anticipated = { cards, notify };
  afterPaint(() => notifyPage(state));
}

export function anticipatePlay(
  state: BoardState,
  view: BoardView,
  play: Play,
  onPlay: OnPlay,
): void {
  const cards = firstCardsOf(view, play);
  const goals = landingSpots(view, state.layout, cards, play[0] === "deal" ? 0 : play[3]);
  // The page may ask to confirm a deal, so with animation off the stock does not move yet.
  const share = travelMsOf(state) > 0 ? FIRST_STEP : play[0] === "deal" ? 0 : 1;
  startMoving(state, goals, share, (now) => {
    // A move made in another tab may have arrived in between.
    if (!refusal(now, play) && String(firstCardsOf(now, play)) === String(cards)) onPlay(play);
  });
}

/** Where the first cards to move will land. Empty if they would come out of a completed run. */
function goalsIn(next: BoardView, view: BoardView, layout: Layout): Spot[] {
  if (next.runs.length < view.runs.length) return [];
  if (next.stock.length > view.stock.length) return stockSpots(next, layout).slice(-1);
  const { step, landed } = changeBetween(view, next);
  if (step.kind === "deal") return columnSpots(landed, layout, 0).slice(-1);
  return step.kind === "move" ? columnSpots(landed, layout, step.to).slice(-step.cards.length) : [];
}

/** Like `anticipatePlay`, for an undo or a redo, whose outcome only the page knows. */
export function anticipateView(state: BoardState, next: BoardView, act: () => void): void {
  const view = state.held || state.fanned !== null ? null : playableView(state);
  const goals = view ? goalsIn(next, view, state.layout) : [];
  if (goals.length > 0) startMoving(state, goals, travelMsOf(state) > 0 ? FIRST_STEP : 1, act);
  else act();
}

/** Reports an anticipated play before the next input is handled, to keep the two in order. */
export function notifyPageBeforeInput(state: BoardState): void {
  const { signal } = state.lifetime;
  const early = { capture: true, signal };
  for (const type of ["keydown", "pointerdown", "pointerup", "pagehide"]) {
    window.addEventListener(type, () => notifyPage(state), early);
  }
  // A screen reader clicks with no pointer event. A mouse click follows the play's own pointerup.
  window.addEventListener("click", ({ detail }) => detail === 0 && notifyPage(state), early);
  signal.addEventListener("abort", () => {
    state.anticipated = null;
  });
}
