"""A game cut into stretches: the actions from one new card to the next."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from game.engine.actions import Action, Move, Undo
from game.engine.board import Board, CardId
from game.engine.playthrough import Playthrough
from game.mind.endings import is_stuck
from game.mind.tables import Table, after, see


class Stretch(NamedTuple):
    at: int
    until: int
    start: Playthrough
    end: Playthrough

    @property
    def shows_a_card(self) -> bool:
        return _hidden(self.end.board) < _hidden(self.start.board)

    def ending(self) -> tuple[Table, bool]:
        """The table before any new card showed, and whether they were dealt."""
        if not self.shows_a_card:
            return see(self.end.board), False
        assert self.end.done is not None
        last, table = self.end.done.action, see(self.end.done.before)
        if isinstance(last, Move):
            return after(table, (last.source, last.count, last.target)), False
        return table, True


def stretches(opening: Board, actions: Iterable[Action]) -> Iterator[Stretch]:
    """The stretches to judge, and then what followed the last new card, even if that is nothing.

    A stretch that shows only cards seen before an undo is judged once, and only if it is part of
    the game's final line. So there are at most two for each hidden card and each row, however long
    the game. Raises `Illegal`.
    """
    *earlier, last = _every_stretch(opening, actions)
    unjudged = final_line(last.end)
    for stretch in earlier:
        if len(stretch.end.seen) > len(stretch.start.seen) or stretch.end.board.columns in unjudged:
            unjudged.discard(stretch.end.board.columns)
            yield stretch
    yield last


def _every_stretch(opening: Board, actions: Iterable[Action]) -> Iterator[Stretch]:
    """Undoing past a stretch's start begins it afresh. Reaching a dead position ends one."""
    game = Playthrough.start(opening)
    line = [game]  # from the stretch's start, without what was undone
    for action in actions:
        game = game.play(action)
        if (stretch := _between(line[0], game)).shows_a_card:
            yield stretch
            line = [game]
        elif isinstance(action, Undo):
            line.pop()
            line = line or [game]
        else:
            line.append(game)
    start = line[0]
    if is_stuck(game) and not is_stuck(start):
        dead = line[bisect_left(line, True, key=is_stuck)]
        yield _between(start, dead)
        start = dead
    yield _between(start, game)


def _between(start: Playthrough, end: Playthrough) -> Stretch:
    return Stretch(start.moves, end.moves, start, end)


def final_line(game: Playthrough) -> set[tuple[tuple[CardId, ...], ...]]:
    """The columns of each board on the way to this one, without what was undone."""
    line, done = {game.board.columns}, game.done
    while done:
        line.add(done.before.columns)
        done = done.earlier
    return line


def _hidden(board: Board) -> int:
    return len(board.stock) + sum(board.face_down)
