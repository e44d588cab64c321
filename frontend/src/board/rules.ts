/** The browser's copy of the rules. The server decides, but this lets a card move at once. */

import { CARDS, COLUMNS, RANKS, RUN_LENGTH, RUNS, rankOf, SUITS, suitOf } from "./cards";
import type { BoardView, Move, Play, Refusal } from "./types";

type Face = string | null | undefined;

export function cardsIn(view: BoardView, column: number): number[] {
  return view.columns[column] ?? [];
}

/** A column's face-up cards, from the covered end; null where the face is not known yet. */
export function facesUp(view: BoardView, column: number): (string | null)[] {
  return cardsIn(view, column)
    .slice(view.face_down[column])
    .map((id) => view.faces[id] ?? null);
}

export function fitsOn(face: Face, base: Face): boolean {
  return !!face && !!base && rankOf(base) === rankOf(face) + 1;
}

function continuesRun(face: Face, base: Face): boolean {
  return !!face && !!base && fitsOn(face, base) && suitOf(face) === suitOf(base);
}

/** How many cards at the end of a column can move together. */
export function runLength(view: BoardView, column: number): number {
  const faces = facesUp(view, column);
  if (!faces.at(-1)) return 0;
  let length = 1;
  while (continuesRun(faces.at(-length), faces.at(-length - 1))) length++;
  return length;
}

export function isWon(view: BoardView, goal = RUNS): boolean {
  return view.runs.length >= goal;
}

/** Why the last `count` cards cannot be picked up, or null. An unknown face counts as face down. */
export function pickUpRefusal(view: BoardView, from: number, count: number): Refusal | null {
  if (!Number.isInteger(count) || count < 1 || count > cardsIn(view, from).length) {
    return "no_such_cards";
  }
  const faces = facesUp(view, from);
  if (count > faces.length || faces.slice(-count).includes(null)) return "face_down";
  return count > runLength(view, from) ? "not_a_run" : null;
}

function moveRefusal(view: BoardView, [, from, count, to]: Move): Refusal | null {
  if (!view.columns[from] || !view.columns[to]) return "no_such_column";
  if (from === to) return "same_column";
  const reason = pickUpRefusal(view, from, count);
  if (reason || cardsIn(view, to).length === 0) return reason;
  const base = facesUp(view, to).at(-1);
  if (!base) return "face_down";
  return fitsOn(facesUp(view, from).at(-count), base) ? null : "wrong_rank";
}

function dealRefusal(view: BoardView): Refusal | null {
  if (view.stock.length === 0) return "stock_empty";
  const canFillEveryColumn = view.columns.flat().length >= COLUMNS;
  const hasGap = view.columns.some((cards) => cards.length === 0);
  return hasGap && canFillEveryColumn ? "empty_column" : null;
}

/** Why a move or deal is illegal, or null if it is legal. */
export function refusal(view: BoardView, play: Play): Refusal | null {
  if (isWon(view)) return "game_over";
  return play[0] === "deal" ? dealRefusal(view) : moveRefusal(view, play);
}

/** The columns that would take the last `count` cards of `from`. */
export function targets(view: BoardView, from: number, count: number): number[] {
  return [...view.columns.keys()].filter((to) => !refusal(view, ["move", from, count, to]));
}

export function legalMoves(view: BoardView): Move[] {
  return view.columns.flatMap((_, from) =>
    Array.from({ length: runLength(view, from) }, (_, index) => index + 1).flatMap((count) =>
      targets(view, from, count).map((to): Move => ["move", from, count, to]),
    ),
  );
}

/** Removes a column's completed runs, and turns its last card face up. */
function settle(view: BoardView, column: number): void {
  const cards = cardsIn(view, column);
  while (runLength(view, column) === RUN_LENGTH) view.runs.push(cards.splice(-RUN_LENGTH));
  view.face_down[column] = Math.min(view.face_down[column] ?? 0, Math.max(cards.length - 1, 0));
}

/** The view after a legal move or deal. A run is removed only if all its faces are known. */
export function apply(view: BoardView, play: Play): BoardView {
  const next: BoardView = {
    ...view,
    columns: view.columns.map((cards) => [...cards]),
    face_down: [...view.face_down],
    runs: [...view.runs],
  };
  if (play[0] === "deal") {
    for (const [column, id] of view.stock.slice(0, COLUMNS).entries()) {
      cardsIn(next, column).push(id);
    }
    next.stock = view.stock.slice(COLUMNS);
  } else {
    const [, from, count, to] = play;
    cardsIn(next, to).push(...cardsIn(next, from).splice(-count));
  }
  for (const column of next.columns.keys()) settle(next, column);
  return next;
}

/** The length of the same-suit run that a move builds, or 0 if it lands on no card of its suit. */
export function builtRun(view: BoardView, [, from, count, to]: Move): number {
  const joins = continuesRun(facesUp(view, from).at(-count), facesUp(view, to).at(-1));
  return joins ? count + runLength(view, to) : 0;
}

/**
 * Where a tap sends cards: to the longest same-suit run, else onto another suit, else to an empty
 * column. Ties go to the next column on the right, so repeated taps visit each in turn.
 */
export function bestTarget(
  view: BoardView,
  from: number,
  count: number,
  choices: number[],
): number | null {
  const isEmpty = (column: number) => cardsIn(view, column).length === 0;
  const merit = (to: number) => (isEmpty(to) ? -1 : builtRun(view, ["move", from, count, to]));
  const distance = (to: number) => (to - from + COLUMNS) % COLUMNS;
  const isWholeColumn = count === cardsIn(view, from).length;
  const ranked = choices
    .filter((to) => !(isWholeColumn && isEmpty(to)))
    .sort((a, b) => merit(b) - merit(a) || distance(a) - distance(b));
  return ranked[0] ?? null;
}

/** Whether any move lengthens a run, or takes cards off something that they do not fit on. */
export function hasUsefulMove(view: BoardView): boolean {
  return legalMoves(view).some((move) => {
    const [, from, count, to] = move;
    if (cardsIn(view, to).length === 0) return false;
    const faces = facesUp(view, from);
    const alreadyFits = fitsOn(faces.at(-count), faces.at(-count - 1));
    return !alreadyFits || builtRun(view, move) > runLength(view, from);
  });
}

/** For every face in the game, how many copies are still face down or in the stock. */
export function unseen(view: BoardView, suits: number): Map<string, number> {
  const copies = CARDS / RUN_LENGTH / suits;
  const counts = new Map(
    [...SUITS.slice(0, suits)].flatMap((suit) => [...RANKS].map((rank) => [rank + suit, copies])),
  );
  const removed = view.runs.flat().map((id) => view.faces[id]);
  for (const face of [...view.columns.flatMap((_, column) => facesUp(view, column)), ...removed]) {
    if (face) counts.set(face, (counts.get(face) ?? 0) - 1);
  }
  return counts;
}
