/** Shows a hint: the cards and their target light up, and a translucent copy makes the move. */

import { element } from "../dom";
import { createFront } from "./face";
import { columnSpots, landingSpots } from "./placement";
import { render } from "./render";
import { cardsIn, refusal } from "./rules";
import { type BoardState, shownView, travelMsOf } from "./state";
import type { BoardView, Move, Play } from "./types";

function animateHint(state: BoardState, view: BoardView, [, from, count, to]: Move): void {
  const { layout } = state;
  const spots = columnSpots(view, layout, from).slice(-count);
  const [start] = spots;
  const [end] = landingSpots(view, layout, cardsIn(view, from).slice(-count), to);
  if (!start || !end) return;
  const ghost = element("div", { class: "board-ghost", "aria-hidden": "true" });
  for (const { x, y, face, index = layout.indexes[0] } of spots) {
    const card = element("div", { class: "board-ghost-card" }, createFront(face, layout, index));
    card.style.translate = `${x}px ${y}px`;
    ghost.append(card);
  }
  state.root.append(ghost);
  const arrived = `${end.x - start.x}px ${end.y - start.y}px`;
  const frames = [
    { translate: "0 0", opacity: 0.9, easing: "ease-in-out" },
    { translate: arrived, opacity: 0.9, offset: 0.5 },
    { translate: arrived, opacity: 0.9, offset: 0.75 },
    { translate: arrived, opacity: 0 },
  ];
  ghost.animate(frames, travelMsOf(state) * 5).onfinish = () => ghost.remove();
}

export function clearHint(state: BoardState): void {
  if (state.hint) state.root.querySelector(".board-ghost")?.remove();
  state.hint = null;
}

export function showHint(state: BoardState, play: Play | null): void {
  clearHint(state);
  const view = shownView(state);
  // A hint can arrive after the player has moved on.
  if (view && play && !refusal(view, play)) {
    state.hint = play;
    // Skip the animation while the player is holding cards or has fanned a column.
    const busy = state.held !== null || state.fanned !== null;
    if (play[0] === "move" && travelMsOf(state) > 0 && !busy) animateHint(state, view, play);
  }
  render(state);
}
