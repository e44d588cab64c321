/** The lesson's position and steps: one for each rule, and then three moves to a complete run. */

import { viewOf } from "../board/diagram";
import { builtRun, cardsIn, legalMoves, runLength } from "../board/rules";
import type { BoardView, Move, Play } from "../board/types";
import { gettext } from "../i18n";

export const GOAL = 1;

const COLUMNS = [
  "8H 4H | KS",
  "QH 6H | 9S",
  "TH 3H | 6S",
  "7H 2H | 8S",
  "QS JS",
  "9H JH | KH",
  "AH 3S | QH",
  "JS 7H | 5H 4H",
  "5S 8H | 2S",
  "TS 2H | 6S 5S 4S",
];

export const OPENING: BoardView = { ...viewOf(COLUMNS, "TS 7S KH 9H 6H AH 8S 5H AS 3S"), runs: [] };

/** The play that each guided step asks for. */
export const GUIDED: Play[] = [
  ["move", 3, 1, 1],
  ["move", 4, 2, 0],
  ["move", 7, 2, 2],
  ["move", 5, 1, 4],
  ["deal"],
];

/** A rule and a task for each guided step, then for free play, and last for the win. */
export function stepTexts(): [rule: string, task: string][] {
  return [
    [gettext("A card goes on the next higher card."), gettext("Tap the 8 to put it on the 9.")],
    [
      gettext("Cards in order and in one suit move together."),
      gettext("Drag the Queen of spades onto the King of spades."),
    ],
    [
      gettext("You can mix suits, but a mixed pile won’t move as one."),
      gettext("Put the 5 of hearts on the 6."),
    ],
    [gettext("An empty column takes any card."), gettext("Move the King of hearts there.")],
    [
      gettext("When you are stuck, deal a new card onto every column."),
      gettext("Tap the stock, at the bottom."),
    ],
    [
      gettext("King down to Ace in one suit is a run. Runs win the game."),
      gettext("Finish the run of spades: three moves will do it."),
    ],
    [gettext("That’s a run! A whole game has eight."), gettext("You know how to play.")],
  ];
}

/** After the guided steps: join the longest run, or else clear cards away into an empty column. */
export function suggestion(view: BoardView): Move | null {
  const moves = legalMoves(view).filter(([, from, count]) => count === runLength(view, from));
  const joins = moves.filter((move) => builtRun(view, move) > 0);
  const clears = ([, from, count, to]: Move) =>
    count < cardsIn(view, from).length && cardsIn(view, to).length === 0;
  return (
    joins.sort((a, b) => builtRun(view, b) - builtRun(view, a))[0] ?? moves.find(clears) ?? null
  );
}
