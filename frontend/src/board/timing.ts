/** The delays that stagger the cards in a deal, a transfer or a completed run. */

import { COLUMNS, RUN_LENGTH } from "./cards";
import type { Change } from "./change";
import type { Layout, Point } from "./layout";
import { columnSpots } from "./placement";
import { apply, cardsIn } from "./rules";
import type { Route } from "./sprite";
import type { BoardView, Move } from "./types";

/** The length of the win animation at normal speed. A race waits this long to leave the table. */
export const CELEBRATION_MS = 2700;
const MOST_FLIGHTS = 6;

interface Cue {
  leave: number;
  turn: number;
  via?: Point | undefined;
  route?: Route;
}

/** Delays in milliseconds by card id. Cards that are not listed move at once. */
export type Cues = Map<number, Cue>;

/** The opening deal, row by row. */
export function openingCues(view: BoardView, travelMs: number): Cues {
  const cues: Cues = new Map();
  for (const [column, cards] of view.columns.entries()) {
    for (const [row, id] of cards.entries()) {
      const leave = (Math.min(row, 6) * COLUMNS + column) * travelMs * 0.06;
      cues.set(id, { leave, turn: leave + travelMs * 0.6 });
    }
  }
  return cues;
}

/** `busy` is the time that cards already in flight still need. A completed run waits for them. */
export function changeCues(change: Change, layout: Layout, travelMs: number, busy: number): Cues {
  const { step, completed, landed } = change;
  const cues: Cues = new Map();
  let landing = Math.max(busy, step.kind === "none" ? 0 : travelMs);
  if (step.kind === "deal") {
    for (const [column, cards] of landed.columns.entries()) {
      const leave = column * travelMs * 0.16;
      cues.set(cards.at(-1) ?? -1, { leave, turn: leave + travelMs * 0.3 });
      landing = Math.max(landing, leave + travelMs * 1.3);
    }
  }
  if (step.kind === "other") return cues;
  for (const { column } of completed) {
    const spots = columnSpots(landed, layout, column);
    const leaveAt = (order: number) => landing + travelMs * (0.4 + order * 0.1);
    for (const [order, via] of spots.slice(-RUN_LENGTH).reverse().entries()) {
      cues.set(via.id, { leave: leaveAt(order), turn: 0, via });
    }
    const uncovered = spots.at(-RUN_LENGTH - 1);
    if (uncovered) cues.set(uncovered.id, { leave: 0, turn: leaveAt(RUN_LENGTH) });
  }
  return cues;
}

/** Several moves, one after another. However many there are, they take a few flights' time. */
export function stepCues(before: BoardView, moves: Move[], layout: Layout, travelMs: number): Cues {
  const duration = travelMs * Math.min(moves.length * 0.75, MOST_FLIGHTS);
  const cues: Cues = new Map();
  let view = before;
  const spotsAfterEach = moves.map((move) => {
    const [, from, count] = move;
    for (const id of cardsIn(view, from).slice(-count)) cues.set(id, { leave: 0, turn: 0 });
    view = apply(view, move);
    return view.columns.flatMap((_, column) => columnSpots(view, layout, column));
  });
  for (const [id, cue] of cues) {
    const stops = spotsAfterEach.slice(0, -1).flatMap((all) => all.filter((one) => one.id === id));
    cue.route = { stops, duration };
  }
  return cues;
}
