/** The difference between two views, which drives animation, sound and announcements. */

import { cardsIn } from "./rules";
import type { BoardView } from "./types";

export type Step =
  { kind: "none" | "deal" | "other" } | { kind: "move"; from: number; to: number; cards: number[] };

export interface Change {
  step: Step;
  /** Runs that have just left the table, and the columns they were completed in. */
  completed: { column: number; cards: number[] }[];
  /** The new view, but with the completed runs still in their columns. */
  landed: BoardView;
  /** Cards on the table whose faces could not be seen before. */
  revealed: { column: number; face: string }[];
}

const STOCK = -1;
const REMOVED = -2;

function placesIn(view: BoardView): number[] {
  const places: number[] = view.faces.map(() => REMOVED);
  for (const id of view.stock) places[id] = STOCK;
  for (const [column, cards] of view.columns.entries()) for (const id of cards) places[id] = column;
  return places;
}

function stepBetween(before: number[], landed: BoardView): Step {
  const after = placesIn(landed);
  const moved = [...after.keys()].filter((id) => before[id] !== after[id]);
  const [first] = moved;
  if (first === undefined) return { kind: "none" };
  if (moved.every((id) => before[id] === STOCK)) return { kind: "deal" };
  const [from = REMOVED, to = REMOVED] = [before[first], after[first]];
  const isMove =
    from >= 0 && to >= 0 && moved.every((id) => before[id] === from && after[id] === to);
  if (!isMove) return { kind: "other" };
  return { kind: "move", from, to, cards: cardsIn(landed, to).slice(-moved.length) };
}

function faceUpCards(view: BoardView): { id: number; column: number; face: string }[] {
  return view.columns.flatMap((cards, column) =>
    cards.slice(view.face_down[column]).flatMap((id) => {
      const face = view.faces[id];
      return face ? [{ id, column, face }] : [];
    }),
  );
}

export function changeBetween(before: BoardView, after: BoardView): Change {
  const places = placesIn(before);
  // A run is completed in its King's column, since the King is never the card that moved.
  const completed = after.runs
    .map((cards) => ({ column: places[cards[0] ?? -1] ?? REMOVED, cards }))
    .filter(({ column }) => column >= 0);
  const landed: BoardView = {
    ...after,
    columns: after.columns.map((cards, column) => [
      ...cards,
      ...completed.flatMap((run) => (run.column === column ? run.cards : [])),
    ]),
    runs: after.runs.filter((cards) => !completed.some((run) => run.cards === cards)),
  };
  const seen = new Set([...faceUpCards(before).map(({ id }) => id), ...before.runs.flat()]);
  const revealed = faceUpCards(after)
    .filter(({ id }) => !seen.has(id))
    .map(({ column, face }) => ({ column, face }));
  return { step: stepBetween(places, landed), completed, landed, revealed };
}
