/** Text for screen readers, refusals and hints. */

import { gettext, interpolate, ngettext } from "../i18n";
import type { Purpose } from "../protocol.generated";
import { COLUMNS, RUNS, suitOf } from "./cards";
import type { Change } from "./change";
import { cardsIn, facesUp, isWon } from "./rules";
import type { BoardView, Move, Play, Refusal } from "./types";

export function refusalText(reason: Refusal): string {
  const texts: Record<Refusal, string> = {
    no_such_column: gettext("There is no such column."),
    same_column: gettext("The cards are already in that column."),
    no_such_cards: gettext("There is no card to move there."),
    face_down: gettext("That card has not been turned up yet."),
    not_a_run: gettext("Cards move together only in descending order and in one suit."),
    wrong_rank: gettext("A card goes on a card one rank higher, or into an empty column."),
    stock_empty: gettext("The stock is empty."),
    empty_column: gettext("Fill every empty column before dealing."),
    nothing_to_undo: gettext("There is nothing to undo."),
    undo_barred: gettext("In this game you cannot undo an action that showed a new card."),
    game_over: gettext("This game is over."),
  };
  return texts[reason];
}

export function tooFewColumnsText(needed: number): string {
  return ngettext(
    "Mixed suits move a piece at a time. This stack needs %(count)s empty column.",
    "Mixed suits move a piece at a time. This stack needs %(count)s empty columns.",
    needed,
  );
}

export function suitName(suit: string): string {
  const names: Record<string, string> = {
    S: gettext("spades"),
    H: gettext("hearts"),
    D: gettext("diamonds"),
    C: gettext("clubs"),
  };
  return names[suit] ?? suit;
}

export function rankName(rank: string): string {
  if (rank === "A") return gettext("Ace");
  if (rank === "J") return gettext("Jack");
  if (rank === "Q") return gettext("Queen");
  if (rank === "K") return gettext("King");
  return rank === "T" ? "10" : rank;
}

function cardName(face: string | null | undefined): string {
  if (!face) return gettext("unknown card");
  const names = { rank: rankName(face.charAt(0)), suit: suitName(suitOf(face)) };
  return gettext("%(rank)s of %(suit)s", names);
}

/** One card by its name, or a run by its two ends. */
export function cardsName(view: BoardView, ids: number[]): string {
  const [first = "", last = ""] = [ids[0], ids.at(-1)].map((id) => cardName(view.faces[id ?? -1]));
  return ids.length === 1 ? first : gettext("%(first)s to %(last)s", { first, last });
}

export function describeColumn(view: BoardView, column: number): string {
  const count = view.face_down[column] ?? 0;
  const hidden = ngettext("%(count)s card face down", "%(count)s cards face down", count);
  const parts = [...(count ? [hidden] : []), ...facesUp(view, column).map(cardName)];
  const cards = parts.join(", ") || gettext("empty");
  return gettext("Column %(column)s: %(cards)s", { column: column + 1, cards });
}

export function describeStock(view: BoardView): string {
  const count = Math.ceil(view.stock.length / COLUMNS);
  if (count === 0) return refusalText("stock_empty");
  return ngettext(
    "Deal from the stock: %(count)s deal left",
    "Deal from the stock: %(count)s deals left",
    count,
  );
}

export function describeRuns(view: BoardView, goal: number): string {
  return gettext("Runs completed: %(count)s of %(goal)s.", { count: view.runs.length, goal });
}

export function describeTable(view: BoardView | null, goal = RUNS): string {
  if (!view) return gettext("Spider table");
  const hidden = view.face_down.reduce((sum, count) => sum + count, 0);
  const deals = Math.ceil(view.stock.length / COLUMNS);
  const rest = gettext("Face-down cards: %(hidden)s. Deals left: %(deals)s.");
  return `${describeRuns(view, goal)} ${interpolate(rest, { hidden, deals })}`;
}

/** The placeholders of a sentence about a move: the cards' names, and columns counted from 1. */
export function moveTerms(view: BoardView, [, from, count, to]: Move) {
  return { cards: cardsName(view, cardsIn(view, from).slice(-count)), from: from + 1, to: to + 1 };
}

/** A replay points at its next move in the same way as a hint, though it may be a mistake. */
export function describeHint(view: BoardView, play: Play, isAdvice: boolean): string {
  const move =
    play[0] === "deal"
      ? gettext("deal from the stock")
      : gettext("%(cards)s, from column %(from)s to column %(to)s", moveTerms(view, play));
  return isAdvice ? gettext("Hint: %(move)s.", { move }) : gettext("Next: %(move)s.", { move });
}

/** Why a hint is given. `moves` is how many its purpose takes, counting the hinted one. */
export function purposeText(purpose: Purpose, moves = 1): string {
  if (moves > 1) return interpolate(stepText(purpose), { moves });
  const texts: Record<Purpose, string> = {
    run: gettext("To complete a run."),
    column: gettext("To empty a column."),
    turn: gettext("To turn a card."),
    suit: gettext("To build in one suit."),
    order: gettext("To put cards in order."),
    short: gettext("To turn a card in a short column."),
    places: gettext("To open places for the next card."),
    reach: gettext("To uncover cards."),
    ready: gettext("To be ready for the next card."),
    fill: gettext("To fill the columns, so that you can deal."),
    deal: gettext("To bring in new cards."),
    on: gettext("To keep the game going."),
  };
  return texts[purpose];
}

function stepText(purpose: Purpose): string {
  const texts: Partial<Record<Purpose, string>> = {
    run: gettext("First of %(moves)s moves to complete a run."),
    column: gettext("First of %(moves)s moves to empty a column."),
    turn: gettext("First of %(moves)s moves to turn a card."),
    suit: gettext("First of %(moves)s moves to build in one suit."),
    order: gettext("First of %(moves)s moves to put cards in order."),
    reach: gettext("First of %(moves)s moves to uncover cards."),
    ready: gettext("First of %(moves)s moves to get ready to deal."),
    fill: gettext("First of %(moves)s moves to fill the columns, so that you can deal."),
  };
  return texts[purpose] ?? gettext("First of %(moves)s moves to keep the game going.");
}

export function describeChange(
  view: BoardView,
  { step, completed, revealed }: Change,
  goal = RUNS,
): string {
  const sentences: string[] = [];
  if (step.kind === "move") {
    const values = { cards: cardsName(view, step.cards), from: step.from + 1, to: step.to + 1 };
    sentences.push(gettext("%(cards)s, from column %(from)s to column %(to)s.", values));
  }
  if (step.kind === "deal") sentences.push(gettext("Ten cards dealt."));
  if (step.kind === "other")
    sentences.push(gettext("The table has changed."), describeTable(view, goal));
  else {
    if (completed.length > 0) sentences.push(describeRuns(view, goal));
    for (const { column, face } of revealed) {
      const values = { column: column + 1, card: cardName(face) };
      sentences.push(gettext("Column %(column)s shows %(card)s.", values));
    }
  }
  if (completed.length > 0 && isWon(view, goal)) sentences.push(gettext("You have won!"));
  return sentences.join(" ");
}
