import { cardsIn } from "./rules";
import type { BoardState } from "./state";
import type { BoardView } from "./types";

export interface Highlights {
  cards: Map<number, string>;
  /** Class names for empty columns, which have no card to highlight. */
  columns: Map<number, string>;
}

export function highlightsOn(state: BoardState, view: BoardView): Highlights {
  const highlights: Highlights = { cards: new Map(), columns: new Map() };
  if (state.covered) return highlights;
  const highlightCards = (ids: number[], highlight: string) => {
    for (const id of ids) highlights.cards.set(id, highlight);
  };
  const highlightEnd = (column: number, highlight: string) => {
    const last = cardsIn(view, column).at(-1);
    if (last === undefined) highlights.columns.set(column, highlight);
    else highlights.cards.set(last, highlight);
  };
  const { hint, held, spotlit, marked } = state;
  for (const [column, ids] of view.columns.entries()) {
    if (spotlit.length > 0 && !spotlit.includes(column)) highlightCards(ids, "is-shaded");
  }
  highlightCards(marked.cards, "is-hint");
  for (const column of marked.columns) highlightEnd(column, "is-aim");
  if (!hint) highlightCards(state.lastMoved, "is-last");
  if (hint?.[0] === "deal") highlightCards(view.stock.slice(0, 1), "is-hint");
  if (hint?.[0] === "move" && !held) {
    highlightCards(cardsIn(view, hint[1]).slice(-hint[2]), "is-hint");
    highlightEnd(hint[3], "is-aim");
  }
  for (const column of state.refusedColumns) highlightEnd(column, "is-faulty");
  if (held && !held.dragged) highlightCards(cardsIn(view, held.from).slice(-held.count), "is-held");
  return highlights;
}
