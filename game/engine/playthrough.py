"""A board with its past: undo, redo, the score, and which cards the player has seen."""

from typing import NamedTuple

from game.engine import rules, scoring
from game.engine.actions import Action, DealRow, Move, Undo
from game.engine.board import Board, CardId
from game.engine.errors import Illegal, Reason


class Done(NamedTuple):
    """The top of the undo stack. Linked, so that playing on copies nothing."""

    action: Move | DealRow
    before: Board
    showed_new_card: bool
    earlier: "Done | None"


class Undone(NamedTuple):
    """The top of the redo stack."""

    action: Move | DealRow
    later: "Undone | None"


class Playthrough(NamedTuple):
    board: Board
    seen: frozenset[CardId]
    fair_undo: bool = False
    moves: int = 0  # moves, deals and undos alike
    peeked: bool = False  # undid an action that had shown a new card
    done: Done | None = None
    undone: Undone | None = None

    @classmethod
    def start(cls, board: Board, *, fair_undo: bool = False) -> "Playthrough":
        return cls(board, board.face_up(), fair_undo)

    @property
    def score(self) -> int:
        return scoring.score(self.moves, len(self.board.runs))

    def why_not_undo(self) -> Reason | None:
        if self.board.won:
            return Reason.GAME_OVER
        if self.done is None:
            return Reason.NOTHING_TO_UNDO
        if self.fair_undo and self.done.showed_new_card:
            return Reason.UNDO_BARRED
        return None

    def play(self, action: Action) -> "Playthrough":
        """The playthrough one action later. Raises `Illegal`."""
        if self.board.won:
            raise Illegal(Reason.GAME_OVER)
        return self._undo() if isinstance(action, Undo) else self._advance(action)

    def _advance(self, action: Move | DealRow) -> "Playthrough":
        board = rules.apply(self.board, action)
        may_show = board.face_down != self.board.face_down or board.stock != self.board.stock
        new = board.face_up() - self.seen if may_show else None
        redone = self.undone if self.undone and self.undone.action == action else None
        seen = self.seen | new if new else self.seen
        done = Done(action, self.board, bool(new), self.done)
        undone = redone.later if redone else None
        return Playthrough(board, seen, self.fair_undo, self.moves + 1, self.peeked, done, undone)

    def _undo(self) -> "Playthrough":
        if reason := self.why_not_undo():
            raise Illegal(reason)
        assert self.done is not None
        return self._replace(
            board=self.done.before,
            moves=self.moves + 1,
            peeked=self.peeked or self.done.showed_new_card,
            done=self.done.earlier,
            undone=Undone(self.done.action, self.undone),
        )
