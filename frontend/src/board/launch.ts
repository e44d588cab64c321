/**
 * A play sets off in the frame of its input, and the page hears of it once that frame is painted.
 * Sending it, turning cards and starting animations take several frames on a slow phone.
 */

import { afterPaint } from "../after-paint";
import type { Hand } from "./hand";
import type { Point } from "./layout";
import { raise, render } from "./render";
import { cardsIn, refusal } from "./rules";
import { landingSpots } from "./scene";
import { positionOf, put } from "./sprite";
import { beatOf, playableView, type Table } from "./state";
import type { BoardView, Play } from "./types";

/** About as far as a flight gets in one frame. */
const FIRST_STEP = 0.25;

/** The cards that a play moves first. */
function leadersOf(view: BoardView, play: Play): number[] {
  return play[0] === "deal" ? view.stock.slice(0, 1) : cardsIn(view, play[1]).slice(-play[2]);
}

function takeFirstStep(table: Table, id: number, goal: Point, share: number): void {
  const sprite = table.sprites[id];
  if (!sprite) return;
  const { x, y } = positionOf(sprite);
  put(sprite, { x: Math.round(x + (goal.x - x) * share), y: Math.round(y + (goal.y - y) * share) });
}

/** Tells the page of the play that has set off, if there is one. */
export function handOver({ table, options }: Hand): void {
  const { launched } = table;
  if (!launched) return;
  table.launched = null;
  // A move made in another tab may have arrived in between.
  const view = playableView(table);
  const { play, cards } = launched;
  if (view && !refusal(view, play) && String(leadersOf(view, play)) === String(cards)) {
    options.onPlay(play);
  }
  if (!view || table.view === view) render(table);
}

export function launch(hand: Hand, view: BoardView, play: Play): void {
  const { table } = hand;
  const cards = leadersOf(view, play);
  const goals = landingSpots(view, table.layout, cards, play[0] === "deal" ? 0 : play[3]);
  // The page may ask before it deals, so with no flight to begin, the stock waits for its word.
  const share = beatOf(table) > 0 ? FIRST_STEP : play[0] === "deal" ? 0 : 1;
  for (const goal of goals) takeFirstStep(table, goal.id, goal, share);
  raise(table, cards);
  table.launched = { play, cards };
  afterPaint(() => handOver(hand));
}

/** Keeps plays in order with whatever the player does next, on the table or beside it. */
export function handOverBeforeInput(hand: Hand): void {
  const { signal } = hand.table.lifetime;
  const early = { capture: true, signal };
  for (const type of ["keydown", "pointerdown", "pointerup", "pagehide"]) {
    window.addEventListener(type, () => handOver(hand), early);
  }
  // A screen reader's click comes alone. A mouse's only echoes the release that made the play.
  window.addEventListener("click", ({ detail }) => detail === 0 && handOver(hand), early);
  signal.addEventListener("abort", () => {
    hand.table.launched = null;
  });
}
