import { viewOf } from "../../board/diagram";
import { element } from "../../board/dom";
import { createScalableFront } from "../../board/face";
import { cardsIn, runLength } from "../../board/rules";

/**
 * Draws one column, written as for `viewOf`, inside `pile`. Cards that cannot move are dimmed as on
 * the table, and the last `marked` cards are highlighted.
 */
export function drawPile(pile: HTMLElement, text: string, marked: number): void {
  const view = viewOf([text]);
  const cards = cardsIn(view, 0);
  const drawn = cards.map((id, index) => {
    const card = element("div", { class: "playing-card" });
    if (index < (view.face_down[0] ?? 0)) return card;
    const fromEnd = cards.length - index;
    card.classList.toggle("is-dimmed", fromEnd > runLength(view, 0));
    card.classList.toggle("is-marked", fromEnd <= marked);
    card.append(createScalableFront(view.faces[id] ?? null));
    return card;
  });
  pile.replaceChildren(...drawn);
}
