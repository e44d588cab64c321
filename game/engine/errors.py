"""The two ways in which input can be wrong: it makes no sense, or it breaks a rule."""

from enum import StrEnum


class Malformed(ValueError):
    pass


class Reason(StrEnum):
    NO_SUCH_COLUMN = "no_such_column"
    SAME_COLUMN = "same_column"
    NO_SUCH_CARDS = "no_such_cards"
    FACE_DOWN = "face_down"
    NOT_A_RUN = "not_a_run"
    WRONG_RANK = "wrong_rank"
    STOCK_EMPTY = "stock_empty"
    EMPTY_COLUMN = "empty_column"
    NOTHING_TO_UNDO = "nothing_to_undo"
    UNDO_BARRED = "undo_barred"
    GAME_OVER = "game_over"


EXPLANATIONS = {
    Reason.NO_SUCH_COLUMN: "columns are numbered from 0 to 9",
    Reason.SAME_COLUMN: "the cards are already in that column",
    Reason.NO_SUCH_CARDS: "the column does not hold that number of cards",
    Reason.FACE_DOWN: "face-down cards cannot move",
    Reason.NOT_A_RUN: "cards move together only if they descend by one in one suit",
    Reason.WRONG_RANK: "cards go on a card one rank higher, or into an empty column",
    Reason.STOCK_EMPTY: "the stock is empty",
    Reason.EMPTY_COLUMN: "no row can be dealt while a column is empty",
    Reason.NOTHING_TO_UNDO: "there is nothing to undo",
    Reason.UNDO_BARRED: "fair undo cannot take back an action that showed a new card",
    Reason.GAME_OVER: "the game is over",
}


class Illegal(Exception):
    def __init__(self, reason: Reason) -> None:
        super().__init__(EXPLANATIONS[reason])
        self.reason = reason
