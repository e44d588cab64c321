/** Moves a stack of mixed suits in ordinary moves, by way of empty columns and open cards. */

import { RUN_LENGTH, rankOf, suitOf } from "./cards";
import { apply, cardsIn, facesUp, fitsOn, pickUpRefusal, runLength, targets } from "./rules";
import type { BoardView, Move } from "./types";

/** Enough to move thirteen cards of which no two go together, into one of them. */
const MOST_EMPTY_COLUMNS = 5;
/** The place of a card that lies on the stack's previous card. Any other place is a column. */
const IN_STACK = -1;
const [TARGET, EMPTY, SOURCE, OPEN, KINDS] = [1, 2, 3, 4, 5];

/** A place for each of the stack's cards, from the highest. */
interface Arrangement {
  places: number[];
  cameBy: { move: Move; from: Arrangement } | null;
}

/** How many cards at the end of a column descend by one, whatever their suits. */
export function stackLength(view: BoardView, column: number): number {
  const ranks = facesUp(view, column).map((face) => (face ? rankOf(face) : Number.NaN));
  const lowest = ranks.at(-1) ?? Number.NaN;
  let length = 0;
  while (ranks.at(-length - 1) === lowest + length) length++;
  return length;
}

export function isMixedStack(view: BoardView, from: number, count: number): boolean {
  return pickUpRefusal(view, from, count) === "not_a_run" && count <= stackLength(view, from);
}

/** For each of the stack's cards, the columns that take it once the stack is off the table. */
function perchesFor(faces: string[], bare: BoardView): number[][] {
  return faces.map((face, index) => {
    const endsRun = faces.slice(index).every((lower) => suitOf(lower) === suitOf(face));
    return [...bare.columns.keys()].filter((column) => {
      if (cardsIn(bare, column).length === 0) return true;
      const open = facesUp(bare, column).at(-1);
      if (!open || !fitsOn(face, open)) return false;
      // Cards that completed a run on their way would leave the table, and never arrive.
      const joins = endsRun && suitOf(open) === suitOf(face);
      return !joins || runLength(bare, column) + faces.length - index < RUN_LENGTH;
    });
  });
}

function movesTo({ cameBy }: Arrangement): Move[] {
  return cameBy ? [...movesTo(cameBy.from), cameBy.move] : [];
}

/** The fewest moves that take a stack to `to` and leave all other cards in place, or null. */
export function transferMoves(view: BoardView, [, from, count, to]: Move): Move[] | null {
  const faces = facesUp(view, from).slice(-count) as string[];
  const suits = faces.map(suitOf);
  const bare = { ...view, columns: view.columns.with(from, cardsIn(view, from).slice(0, -count)) };
  const perches = perchesFor(faces, bare);
  if (to === from || !perches[0]?.includes(to)) return null;
  // Columns of one kind are interchangeable, which keeps the search small.
  const kinds = bare.columns.map((cards, column) => {
    if (column === to) return TARGET;
    return cards.length === 0 ? EMPTY : column === from ? SOURCE : OPEN;
  });
  const kindOf = (place: number) => (place === IN_STACK ? 0 : (kinds[place] ?? 0));
  const weights = faces.map((_, index) => KINDS ** (count - 1 - index));
  const keyOf = (places: number[]) => places.reduce((key, place) => key * KINDS + kindOf(place), 0);
  const whole = (column: number) => faces.map((_, index) => (index ? IN_STACK : column));

  /** A run is split only to put its lower part on an open card. */
  function destinations(places: number[], index: number): number[] {
    const isRunsHead = places[index] !== IN_STACK || suits[index] !== suits[index - 1];
    const found = index > 0 && places[index] !== IN_STACK ? [IN_STACK] : [];
    let kindsFound = 0;
    for (const column of perches[index] ?? []) {
      const kind = 1 << kindOf(column);
      if (kindsFound & kind || places.includes(column)) continue;
      kindsFound |= kind;
      if (isRunsHead || cardsIn(bare, column).length > 0) found.push(column);
    }
    return found;
  }

  const columnOf = (places: number[], index: number) =>
    places.findLast((place, earlier) => earlier <= index && place !== IN_STACK) ?? from;
  const goal = keyOf(whole(to));
  const reached = new Map<number, Arrangement>();
  reached.set(keyOf(whole(from)), { places: whole(from), cameBy: null });
  // A map also visits what is added meanwhile, so this search is breadth first.
  for (const [key, now] of reached) {
    const { places } = now;
    let carried = 0; // the cards from `index` to the end of their pile, if they can move together
    for (let index = count - 1; index >= 0; index--) {
      if (places[index + 1] !== IN_STACK) carried = 1;
      else carried = carried && suits[index] === suits[index + 1] ? carried + 1 : 0;
      for (const place of carried ? destinations(places, index) : []) {
        const change = kindOf(place) - kindOf(places[index] ?? IN_STACK);
        const nextKey = key + change * (weights[index] ?? 0);
        if (reached.has(nextKey)) continue;
        const moved = places.with(index, place);
        const move: Move = ["move", columnOf(places, index), carried, columnOf(moved, index)];
        const next = { places: moved, cameBy: { move, from: now } };
        if (nextKey === goal) return movesTo(next);
        reached.set(nextKey, next);
      }
    }
  }
  return null;
}

/** Each spare empty column doubles the runs that can move. The search is slowest with many. */
function hasRoomToSpare(view: BoardView, [, from, count, to]: Move): boolean {
  const suits = (facesUp(view, from).slice(-count) as string[]).map(suitOf);
  const runs = suits.filter((suit, index) => suit !== suits[index - 1]).length;
  const spare = view.columns.filter((cards, column) => cards.length === 0 && column !== to);
  return runs <= 2 ** spare.length;
}

/** The columns that these cards can reach, in one move or by a transfer. */
export function reachable(view: BoardView, from: number, count: number): number[] {
  if (!isMixedStack(view, from, count)) return targets(view, from, count);
  const head = facesUp(view, from).at(-count);
  const columns = [...view.columns.keys()].filter((to) => to !== from);
  const canGo = (transfer: Move) => hasRoomToSpare(view, transfer) || transferMoves(view, transfer);
  // One empty column is as hard to reach as another, and so is one card that fits.
  return [
    columns.filter((to) => cardsIn(view, to).length === 0),
    columns.filter((to) => fitsOn(head, facesUp(view, to).at(-1))),
  ]
    .filter(([to]) => to !== undefined && canGo(["move", from, count, to]))
    .flat();
}

/** How many empty columns a transfer needs, counting those there are. Null if its ranks clash. */
export function emptyColumnsNeeded(view: BoardView, transfer: Move): number | null {
  const columns = [...view.columns];
  const empty = () => columns.filter((cards) => cards.length === 0).length;
  while (!transferMoves({ ...view, columns }, transfer)) {
    if (empty() >= MOST_EMPTY_COLUMNS) return null;
    columns.push([]);
  }
  return empty();
}

/** Cuts moves after the first that turns a card, so that the player can see it and think again. */
export function splitAtNewCard(view: BoardView, moves: Move[]): [now: Move[], rest: Move[]] {
  let after = view;
  const turning = moves.findIndex((move) => {
    after = apply(after, move);
    return String(after.face_down) !== String(view.face_down);
  });
  const cut = turning < 0 ? moves.length : turning + 1;
  return [moves.slice(0, cut), moves.slice(cut)];
}
