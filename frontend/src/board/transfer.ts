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
  /** The move from `before` took `carried` cards, of which this was the highest. */
  index: number;
  carried: number;
  before: Arrangement | null;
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

const bitsOf = (places: number[]) =>
  places.reduce((bits, place) => (place === IN_STACK ? bits : bits | (1 << place)), 0);
const lowestBit = (bits: number) => 31 - Math.clz32(bits & -bits);

function movesTo({ places, index, carried, before }: Arrangement): Move[] {
  if (!before) return [];
  const columnIn = (some: number[]) =>
    some.findLast((place, card) => card <= index && place !== IN_STACK) ?? IN_STACK;
  return [...movesTo(before), ["move", columnIn(before.places), carried, columnIn(places)]];
}

function withColumnsSwapped(moves: Move[], one: number, other: number): Move[] {
  const swapped = (column: number) => (column === one ? other : column === other ? one : column);
  return moves.map(([kind, from, count, to]) => [kind, swapped(from), count, swapped(to)]);
}

/** The fewest moves that take a stack to `to` and leave all other cards in place, or null. */
export function transferMoves(view: BoardView, [, from, count, to]: Move): Move[] | null {
  const faces = facesUp(view, from).slice(-count) as string[];
  const suits = faces.map(suitOf);
  const bare = { ...view, columns: view.columns.with(from, cardsIn(view, from).slice(0, -count)) };
  const perches = perchesFor(faces, bare);
  if (to === from || !perches[0]?.includes(to)) return null;
  const isEmpty = (column: number) => cardsIn(bare, column).length === 0;
  // Any empty column will do as an empty target, and is swapped with it afterwards. But the stack
  // must not end in its own column, to which its highest card could return from an open card.
  const anyWillDo = isEmpty(to) && (!isEmpty(from) || perches[0].every(isEmpty));
  // Columns of one kind are interchangeable, which keeps the search small.
  const kinds = bare.columns.map((_, column) => {
    if (column === to && !anyWillDo) return TARGET;
    return isEmpty(column) ? EMPTY : column === from ? SOURCE : OPEN;
  });
  function kindOf(place: number, index: number): number {
    if (place === IN_STACK) return 0;
    return place === from && index === 0 ? SOURCE : (kinds[place] ?? 0);
  }
  const weights = faces.map((_, index) => KINDS ** (count - 1 - index));
  const keyOf = (places: number[]) => places.map(kindOf).reduce((key, kind) => key * KINDS + kind);
  const whole = (column: number) => faces.map((_, index) => (index ? IN_STACK : column));

  // For each card, its perches of each kind as a set of bits, since the search asks very often.
  const choices = perches.map((columns, index) =>
    [TARGET, EMPTY, SOURCE, OPEN]
      .map((kind) => columns.filter((column) => kindOf(column, index) === kind))
      .filter((alike) => alike.length > 0)
      .map((alike) => ({ bits: bitsOf(alike), areEmpty: alike.every(isEmpty) })),
  );

  /** A run is split only to put its lower part on an open card. */
  function destinations(places: number[], index: number, taken: number): number[] {
    const isRunsHead = places[index] !== IN_STACK || suits[index] !== suits[index - 1];
    const found = index > 0 && places[index] !== IN_STACK ? [IN_STACK] : [];
    for (const { bits, areEmpty } of choices[index] ?? []) {
      const free = bits & ~taken;
      if (free && (isRunsHead || !areEmpty)) found.push(lowestBit(free));
    }
    return found;
  }

  const goal = keyOf(whole(to));
  const reached = new Map<number, Arrangement>();
  reached.set(keyOf(whole(from)), { places: whole(from), index: 0, carried: 0, before: null });
  // A map also visits what is added meanwhile, so this search is breadth first.
  for (const [key, now] of reached) {
    const { places } = now;
    const taken = bitsOf(places);
    let carried = 0; // the cards from `index` to the end of their pile, if they can move together
    for (let index = count - 1; index >= 0; index--) {
      if (places[index + 1] !== IN_STACK) carried = 1;
      else carried = carried && suits[index] === suits[index + 1] ? carried + 1 : 0;
      for (const place of carried ? destinations(places, index, taken) : []) {
        const change = kindOf(place, index) - kindOf(places[index] ?? IN_STACK, index);
        const nextKey = key + change * (weights[index] ?? 0);
        if (reached.has(nextKey)) continue;
        const next = { places: places.with(index, place), index, carried, before: now };
        if (nextKey === goal) return withColumnsSwapped(movesTo(next), next.places[0] ?? to, to);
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
