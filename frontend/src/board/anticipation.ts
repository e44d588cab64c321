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
import { beatOf, playableView, type TableState } from "./state";
import type { BoardView, Play } from "./types";

type OnPlay = (play: Play) => void;

/** The share of its journey that a card covers in about one frame. */
const FIRST_STEP = 0.25;

function leadersOf(view: BoardView, play: Play): number[] {
  return play[0] === "deal" ? view.stock.slice(0, 1) : cardsIn(view, play[1]).slice(-play[2]);
}

function takeFirstStep(table: TableState, id: number, goal: Point, share: number): void {
  const sprite = table.sprites[id];
  if (!sprite) return;
  const { x, y } = positionOf(sprite);
  put(sprite, { x: Math.round(x + (goal.x - x) * share), y: Math.round(y + (goal.y - y) * share) });
}

/** Tells the page about the anticipated play, if there is one. */
function handOver(table: TableState): void {
  const { anticipated } = table;
  if (!anticipated) return;
  table.anticipated = null;
  const view = playableView(table);
  if (view) anticipated.tell(view);
  if (!view || table.view === view) render(table);
}

function setOff(
  table: TableState,
  goals: Spot[],
  share: number,
  tell: (view: BoardView) => void,
): void {
  const cards = goals.map(({ id }) => id);
  for (const goal of goals) takeFirstStep(table, goal.id, goal, share);
  raise(table, cards);
  hideTargets(table.dropTargets);
  table.anticipated = { cards, tell };
  afterPaint(() => handOver(table));
}

export function anticipatePlay(
  table: TableState,
  view: BoardView,
  play: Play,
  onPlay: OnPlay,
): void {
  const cards = leadersOf(view, play);
  const goals = landingSpots(view, table.layout, cards, play[0] === "deal" ? 0 : play[3]);
  // The page may ask to confirm a deal, so with animation off the stock does not move yet.
  const share = beatOf(table) > 0 ? FIRST_STEP : play[0] === "deal" ? 0 : 1;
  setOff(table, goals, share, (now) => {
    // A move made in another tab may have arrived in between.
    if (!refusal(now, play) && String(leadersOf(now, play)) === String(cards)) onPlay(play);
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
export function anticipateView(table: TableState, next: BoardView, act: () => void): void {
  const view = table.grip || table.fanned !== null ? null : playableView(table);
  const goals = view ? goalsIn(next, view, table.layout) : [];
  if (goals.length > 0) setOff(table, goals, beatOf(table) > 0 ? FIRST_STEP : 1, act);
  else act();
}

/** Reports an anticipated play before the next input is handled, to keep the two in order. */
export function handOverBeforeInput(table: TableState): void {
  const { signal } = table.lifetime;
  const early = { capture: true, signal };
  for (const type of ["keydown", "pointerdown", "pointerup", "pagehide"]) {
    window.addEventListener(type, () => handOver(table), early);
  }
  // A screen reader clicks with no pointer event. A mouse click follows the play's own pointerup.
  window.addEventListener("click", ({ detail }) => detail === 0 && handOver(table), early);
  signal.addEventListener("abort", () => {
    table.anticipated = null;
  });
}
