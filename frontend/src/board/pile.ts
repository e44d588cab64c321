/** One column as a picture, away from any table: for the rules, and the settings' preview. */

import { viewOf } from "./diagram";
import { element } from "./dom";
import { createScalableFront } from "./face";
import { type Print, stepFor } from "./print";
import { cardsIn, runLength } from "./rules";

/**
 * Fills `pile` with a column written as for `viewOf`, at the `--card-width` that a stylesheet gives.
 * Cards that cannot move are dimmed as on the table, and the last `marked` are highlighted.
 */
export function drawPile(pile: HTMLElement, text: string, print: Print, marked = 0): HTMLElement {
  const view = viewOf([text]);
  const cards = cardsIn(view, 0);
  const step = stepFor(print, print.index);
  const drawn = cards.map((id, index) => {
    const card = element("div", { class: "playing-card" });
    if (index < (view.face_down[0] ?? 0)) return card;
    const fromEnd = cards.length - index;
    card.classList.toggle("is-dimmed", fromEnd > runLength(view, 0));
    card.classList.toggle("is-marked", fromEnd <= marked);
    card.append(
      createScalableFront(view.faces[id] ?? null, print, fromEnd > 1 ? step : print.cardHeight),
    );
    return card;
  });
  pile.classList.add("card-pile");
  pile.style.setProperty("--aspect", String(print.cardHeight / print.cardWidth));
  pile.style.setProperty("--step", String(step / print.cardWidth));
  pile.replaceChildren(...drawn);
  return pile;
}
