"""What a race shows of each racer: live totals, and the latest position that is safe to show.

All racers have one deal, so the leader's face-up cards are the others' hidden ones. A move puts a
card on one a rank higher, so even column heights give those cards away. And a racer can always
watch from a second browser. So in a rated race or a duel, all are shown the same earlier position.
"""

from collections.abc import Container, Iterable, Mapping
from functools import reduce
from operator import and_

from msgspec import UNSET

from game.engine.actions import DealRow, Move
from game.engine.board import CardId
from game.engine.views import shape, view
from game.play.state import Checkpoint, LogState
from game.protocol.play import Status
from game.protocol.races import Phase, SeatBoard, Standing
from game.races.models import Race

# A delayed board that is further behind than this jumps, instead of playing each move.
MOST_STEPS = 400


def status_in(phase: Phase, state: LogState) -> Status:
    if phase is Phase.COUNTDOWN:
        return Status.WAITING
    if phase is Phase.FINISHED and not state.over:
        return Status.TIMED_OUT
    return state.status


def public_cards(race: Race, states: Iterable[LogState]) -> frozenset[CardId] | None:
    """The cards that every racer still playing has seen, or None if boards are shown live."""
    if not race.delayed or race.ended_at:
        return None
    seen = [state.cards.seen for state in states if not state.over]
    return reduce(and_, seen) if seen else None


def safe_checkpoint(state: LogState, public: frozenset[CardId] | None) -> Checkpoint:
    """The last position in which the racer had seen only `public` cards."""
    if public is not None:
        for cards, before in state.sightings:
            if not public.issuperset(cards):
                return before
    return state.checkpoint


def cards_for_screen(
    race: Race, states: Mapping[int, LogState], no_shows: Container[int]
) -> frozenset[CardId] | None:
    """The faces that a big screen may show, since the racers sit in front of it. None for all.

    A delayed race's boards are safe as they are. In a friendly one, a racer with no move hides
    nothing if their game is over or they are not there.
    """
    if race.delayed:
        return None
    racers = [
        state
        for seat, state in states.items()
        if state.cards.moves > 0 or not (state.over or seat in no_shows)
    ]
    seen = [state.cards.seen for state in racers or states.values()]
    return reduce(and_, seen) if seen else frozenset()


def standing(seat: int, phase: Phase, state: LogState, shown: Checkpoint) -> Standing:
    totals = (state.seq, status_in(phase, state), state.best, state.best_ms, state.cards.moves)
    shape_moves = shown.moves if shown.moves < state.cards.moves else UNSET
    return Standing(seat, *totals, shape(shown.board), shape_moves)


def seat_board(seat: int, shown: Checkpoint, only: frozenset[CardId] | None = None) -> SeatBoard:
    """With the faces of all its face-up cards, or `only` of some."""
    faces = shown.board.face_up() if only is None else shown.board.face_up() & only
    last = shown.done.action if shown.done else None
    return SeatBoard(seat, shown.seq, view(shown.board, faces), last, shown.moves)


def steps_between(earlier: Checkpoint, later: Checkpoint) -> tuple[Move | DealRow, ...]:
    """The actions that lead from one to the other, less any that were undone.

    There are none if an undo went back past the earlier one, or if there would be too many.
    """
    steps: list[Move | DealRow] = []
    done, most = later.done, min(later.moves - earlier.moves, MOST_STEPS)
    while done is not earlier.done:
        if done is None or len(steps) >= most:
            return ()
        steps.append(done.action)
        done = done.earlier
    return tuple(reversed(steps))
