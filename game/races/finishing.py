"""How a race ends: when its last racer does, or at its deadline. Either way, once."""

from datetime import timedelta

from django.dispatch import Signal
from django.utils import timezone

from game.play import dealing, ending, log
from game.play.models import Game
from game.play.state import LogState
from game.protocol.play import Status
from game.races.ghosts import Ghost
from game.races.locking import changing, lock_unfinished_games
from game.races.models import Race, Seat
from game.races.placing import places

# What the others have left once someone has won.
GRACE = timedelta(seconds=60)

# Sent with `race`, inside the transaction that places its seats.
race_finished = Signal()


def append_last(race_pk: int, last: log.Appendage, state: LogState) -> bool:
    """As `ending.append_last`, with all that the end of one game means for its race."""
    with changing(race_pk) as race:
        others = [pk for pk in lock_unfinished_games(race) if pk != last.game_pk]
        if not ending.append_last(last, state):
            return False
        if not others:
            _finalise(race)
        elif state.status is Status.WON and race.deadline:
            race.deadline = min(race.deadline, last.received_at + GRACE)
            Game.objects.filter(pk__in=others).update(deadline=race.deadline)
        return True


def finalise_if_overdue(race: Race) -> bool:
    """Anything that reads a race may call this, and reads it again if the answer is true."""
    if not _is_overdue(race):
        return False
    with changing(race.pk) as locked:
        if _is_overdue(locked):
            for game_pk in lock_unfinished_games(locked):
                ending.end(game_pk, Game.Outcome.TIMED_OUT)
            _finalise(locked)
    return True


def seat_states(race: Race) -> dict[int, LogState]:
    """Where each seat of a started race stands, from the stored logs."""
    seats = list(race.seats.select_related("game__deal", "ghost__deal"))
    live = {game.pk: state for game, state in log.load(seat.game for seat in seats if seat.game)}
    clock_ms = race.clock_ms(timezone.now())
    return {
        seat.pk: Ghost(seat.ghost).at(clock_ms) if seat.ghost else live[seat.game_id or 0]
        for seat in seats
    }


def _is_overdue(race: Race) -> bool:
    return race.ended_at is None and race.deadline is not None and race.deadline <= timezone.now()


def _finalise(race: Race) -> None:
    now = timezone.now()
    race.ended_at = min(now, race.deadline or now)
    race.save(update_fields=["ended_at"])
    placed = [Seat(pk=seat, place=place) for seat, place in places(seat_states(race)).items()]
    Seat.objects.bulk_update(placed, ["place"])
    dealing.reveal(race.deal)
    race_finished.send(sender=Race, race=race)
