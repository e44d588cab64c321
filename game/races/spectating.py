"""What a race shows of each racer: a shape to everyone, and to spectators some of the faces."""

from collections.abc import Container, Iterable, Mapping
from functools import reduce
from operator import and_

from game.engine.board import CardId
from game.engine.views import shape, view
from game.play.presenting import last_action
from game.play.state import LogState
from game.protocol.play import Status
from game.protocol.races import Phase, SeatBoard, Standing
from game.races.models import Race


def status_in(phase: Phase, state: LogState) -> Status:
    if phase is Phase.COUNTDOWN:
        return Status.WAITING
    if phase is Phase.FINISHED and not state.over:
        return Status.TIMED_OUT
    return state.status


def standing(seat: int, phase: Phase, state: LogState) -> Standing:
    cards = state.cards
    status = status_in(phase, state)
    return Standing(
        seat, state.seq, status, state.best, state.best_ms, cards.moves, shape(cards.board)
    )


def public_cards(race: Race, states: Iterable[LogState]) -> frozenset[CardId] | None:
    """The cards whose faces spectators may know, or None for all that are face up.

    On one deal the leader's face-up cards are the others' hidden ones, and a rated racer can
    always watch from a second browser. So they are those that every racer still playing has seen.
    """
    seen = [state.cards.seen for state in states if not state.over]
    if not race.rated or race.ended_at or not seen:
        return None
    return reduce(and_, seen)


def cards_known_to_all(
    race: Race, states: Mapping[int, LogState], no_shows: Container[int]
) -> frozenset[CardId]:
    """What a big screen may show, since the racers sit in front of it.

    A racer with no move hides nothing once their game is over. Nor does one who is not there,
    unless the race is rated: they might be watching.
    """

    def takes_part(seat: int, state: LogState) -> bool:
        out = state.over or (seat in no_shows and not race.rated)
        return state.cards.moves > 0 or not out

    racers = [state for seat, state in states.items() if takes_part(seat, state)]
    seen = [state.cards.seen for state in racers or states.values()]
    return reduce(and_, seen) if seen else frozenset()


def seat_board(seat: int, state: LogState, public: frozenset[CardId] | None) -> SeatBoard:
    board = state.cards.board
    known = board.face_up() if public is None else board.face_up() & public
    return SeatBoard(seat, state.seq, view(board, known), last_action(state))
