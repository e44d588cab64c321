/** Shows a hint: the cards and their target light up, and a translucent copy makes the move. */

import { element } from "../dom";
import { createFront } from "./face";
import { columnSpots, landingSpots } from "./placement";
import { render } from "./render";
import { cardsIn, refusal } from "./rules";
import { beatOf, shownView, type TableState } from "./state";
import type { BoardView, Move, Play } from "./types";

function sendGhost(table: TableState, view: BoardView, [, from, count, to]: Move): void {
  const { layout } = table;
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
  table.root.append(ghost);
  const arrived = `${end.x - start.x}px ${end.y - start.y}px`;
  const frames = [
    { translate: "0 0", opacity: 0.9, easing: "ease-in-out" },
    { translate: arrived, opacity: 0.9, offset: 0.5 },
    { translate: arrived, opacity: 0.9, offset: 0.75 },
    { translate: arrived, opacity: 0 },
  ];
  ghost.animate(frames, beatOf(table) * 5).onfinish = () => ghost.remove();
}

export function clearHint(table: TableState): void {
  if (table.hint) table.root.querySelector(".board-ghost")?.remove();
  table.hint = null;
}

export function showHint(table: TableState, play: Play | null): void {
  clearHint(table);
  const view = shownView(table);
  // A hint can arrive after the player has moved on.
  if (view && play && !refusal(view, play)) {
    table.hint = play;
    // Skip the animation while the player is holding cards or has fanned a column.
    const busy = table.grip !== null || table.fanned !== null;
    if (play[0] === "move" && beatOf(table) > 0 && !busy) sendGhost(table, view, play);
  }
  render(table);
}
