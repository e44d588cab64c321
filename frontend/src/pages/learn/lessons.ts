/** The tutorial's position: two runs from a win, with one lesson for each rule. */

import { viewOf } from "../../board/diagram";
import { builtRun, cardsIn, legalMoves, runLength } from "../../board/rules";
import type { BoardView, Move, Play } from "../../board/types";

export const OPENING: BoardView = viewOf(
  ["KS", "9S", "6S", "2H | 8S", "QS JS", "JH | KH", "9H", "4S | 5H 4H", "6H | 2S", "7H"],
  "TS 7S 3H AH QH TH 8H 3S AS 5S",
);

/** The play that each lesson asks for. The page holds their texts, in the same order. */
export const LESSONS: Play[] = [
  ["move", 3, 1, 1],
  ["move", 4, 2, 0],
  ["move", 7, 2, 2],
  ["move", 5, 1, 4],
  ["deal"],
];

/** After the lessons: join the longest run, or else clear cards away into an empty column. */
export function suggestion(view: BoardView): Move | null {
  const moves = legalMoves(view).filter(([, from, count]) => count === runLength(view, from));
  const joins = moves.filter((move) => builtRun(view, move) > 0);
  const clears = ([, from, count, to]: Move) =>
    count < cardsIn(view, from).length && cardsIn(view, to).length === 0;
  return (
    joins.sort((a, b) => builtRun(view, b) - builtRun(view, a))[0] ?? moves.find(clears) ?? null
  );
}
