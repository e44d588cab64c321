"""A player gets no analysis of a game that they are still playing, if its result counts."""

from collections import Counter
from itertools import pairwise

from game.accounts.models import User
from game.engine.visible import VisiblePosition
from game.play import log
from game.play.models import Game
from game.play.state import LogState, is_assisted, is_ranked
from game.protocol.errors import ErrorCode, Refused

_MOST_CARDS_APART = 2  # so that changing one card, or guessing the next two, hides nothing


def refuse_own_game(player: User, position: VisiblePosition) -> None:
    """Raises `Refused`."""
    for game, state in log.load(log.games().filter(player=player, ended_at=None)):
        if _allows_no_help(game, state) and resembles(
            position, VisiblePosition.of(state.cards.board)
        ):
            raise Refused(ErrorCode.NOT_FINISHED, "this is a game that you are still playing")


def _allows_no_help(game: Game, state: LogState) -> bool:
    """Analysis is a better hint, so a casual game that has had no help gets none either."""
    rules = game.rules
    clean = is_ranked(game, state) and not is_assisted(game, state)
    return rules.in_race or rules.daily or rules.strict or clean


def resembles(position: VisiblePosition, live: VisiblePosition) -> bool:
    """It goes by ranks, and not by suits or the order of the columns, which are easy to swap."""
    ours, theirs = (Counter(card.rank for card in one.shown()) for one in (position, live))
    apart = (ours - theirs).total() + (theirs - ours).total()
    marks = _marks(live)
    return apart <= _MOST_CARDS_APART and 2 * (marks & _marks(position)).total() >= marks.total()


def _marks(position: VisiblePosition) -> Counter[tuple[object, ...]]:
    """Where the shuffle left cards: at the base of a column, or on a card that they do not fit."""
    marks: Counter[tuple[object, ...]] = Counter()
    for hidden, cards in zip(position.face_down, position.face_up, strict=True):
        ranks = [card.rank for card in cards]
        marks.update(("base", hidden, rank) for rank in ranks[:1])
        marks.update((under, rank) for under, rank in pairwise(ranks) if under != rank + 1)
    return marks
