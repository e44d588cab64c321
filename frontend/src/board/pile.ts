/** Draws one column outside any board, for the rules page and the settings preview. */

import { element } from "../dom";
import { viewOf } from "./diagram";
import { createFront } from "./face";
import type { FaceMetrics } from "./face-metrics";
import { cardsIn, runLength } from "./rules";

/**
 * Fills `pile` with a column written as for `viewOf`, at the stylesheet's `--card-width`. Cards
 * that cannot move are dimmed, and the last `marked` cards are highlighted.
 */
export function drawPile(
  pile: HTMLElement,
  text: string,
  metrics: FaceMetrics,
  marked = 0,
): HTMLElement {
  const view = viewOf([text]);
  const cards = cardsIn(view, 0);
  const { cardWidth, cardHeight, indexes } = metrics;
  const covered = indexes.findLast(({ height }) => height === indexes[0].height) ?? indexes[0];
  const drawn = cards.map((id, index) => {
    const card = element("div", { class: "playing-card" });
    if (index < (view.face_down[0] ?? 0)) return card;
    const fromEnd = cards.length - index;
    card.classList.toggle("is-dimmed", fromEnd > runLength(view, 0));
    card.classList.toggle("is-deep", fromEnd > runLength(view, 0) + 1);
    card.classList.toggle("is-marked", fromEnd <= marked);
    const front = createFront(view.faces[id] ?? null, metrics, fromEnd > 1 ? covered : indexes[0]);
    front.setAttribute("viewBox", `0 0 ${cardWidth} ${cardHeight}`);
    card.append(front);
    return card;
  });
  pile.classList.add("card-pile");
  pile.style.setProperty("--aspect", String(cardHeight / cardWidth));
  pile.style.setProperty("--step", String(covered.step / cardWidth));
  pile.replaceChildren(...drawn);
  return pile;
}
