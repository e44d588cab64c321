import { cardsIn } from "./rules";
import type { TableState } from "./state";
import type { BoardView } from "./types";

export interface Marks {
  cards: Map<number, string>;
  /** Class names for empty columns, which have no card to highlight. */
  columns: Map<number, string>;
}

export function marksOn(table: TableState, view: BoardView): Marks {
  const marks: Marks = { cards: new Map(), columns: new Map() };
  if (table.covered) return marks;
  const markCards = (ids: number[], mark: string) => {
    for (const id of ids) marks.cards.set(id, mark);
  };
  const markEnd = (column: number, mark: string) => {
    const last = cardsIn(view, column).at(-1);
    if (last === undefined) marks.columns.set(column, mark);
    else marks.cards.set(last, mark);
  };
  const { hint, grip } = table;
  if (!hint) markCards(table.lastMoved, "is-last");
  if (hint?.[0] === "deal") markCards(view.stock.slice(0, 1), "is-hint");
  if (hint?.[0] === "move" && !grip) {
    markCards(cardsIn(view, hint[1]).slice(-hint[2]), "is-hint");
    markEnd(hint[3], "is-aim");
  }
  for (const column of table.faulty) markEnd(column, "is-faulty");
  if (grip && !grip.dragged) markCards(cardsIn(view, grip.from).slice(-grip.count), "is-held");
  return marks;
}
