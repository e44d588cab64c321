"""One step of an arena, which each web process that has a socket in it takes every second or so.

An arena with no socket takes no step. Every step starts from the database, so any number of
processes can take them at once, and a restart loses nothing.
"""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from game.arenas import duels, pairing
from game.arenas.access import with_code
from game.arenas.facts import ArenaFacts, facts_of
from game.arenas.models import Entrant, arena_topic
from game.batches import batches
from game.changes import announce
from game.races.attendance import HEARTBEAT

_PRESENCE = 3 * HEARTBEAT
# Few enough that their players hear of them early in the countdown.
_DUELS_IN_A_STEP = 40
_DUELS_IN_A_TRANSACTION = 4  # on SQLite, every move waits for one


class Step(NamedTuple):
    facts: ArenaFacts
    for_stand_ins: list[int]  # entrants


def take_step(code: str, here: Collection[int], gone: Collection[int]) -> Step | None:
    """Note which players have come and gone, and start duels. None if the arena is deleted."""
    arena = next(iter(with_code(code)), None)
    if arena is None:
        return None
    if gone and not arena.ended_at:
        _set_presence(arena.pk, gone, None)
    facts = facts_of(arena, timezone.now())
    if arena.ended_at:
        return Step(facts, [])
    _renew_presence(facts, here)
    if not duels.is_pairing(arena, facts.now):
        return Step(facts, [])
    drawn = _draw(facts)
    pairs = [(one.entrant, other.entrant) for one, other in drawn.pairs]
    for some in batches(pairs, _DUELS_IN_A_TRANSACTION):
        duels.start(arena.pk, some)
    if pairs:
        facts.read_duels([entrant for pair in pairs for entrant in pair])
    return Step(facts, [one.entrant for one in drawn.for_stand_ins])


def _renew_presence(facts: ArenaFacts, here: Collection[int]) -> None:
    """Also updates `facts`. A player whose row is locked is found again by the next step."""
    now, entrants = facts.now, filter(None, map(facts.entrant, here))
    lapsing = [one for one in entrants if not one.is_present(now + _PRESENCE - HEARTBEAT)]
    if players := [one.player_id for one in lapsing if one.player_id]:
        _set_presence(facts.arena.pk, players, now + _PRESENCE)
    for entrant in lapsing:
        if not entrant.is_present(now):
            entrant.free_since = now
        entrant.present_until = now + _PRESENCE


@transaction.atomic
def _set_presence(arena_pk: int, players: Collection[int], until: datetime | None) -> None:
    """Skips locked rows, since waiting for them could deadlock with a duel that is being scored."""
    now = timezone.now()
    for batch in batches(players):
        rows = Entrant.objects.filter(arena=arena_pk, player__in=batch).order_by()
        unlocked = rows.select_for_update(skip_locked=True, no_key=True).values("pk")
        entrants = Entrant.objects.filter(pk__in=unlocked)
        came = until and entrants.filter(~Q(present_until__gt=now)).update(free_since=now)
        if entrants.update(present_until=until) and (came or not until):
            announce(arena_topic(arena_pk))


def _draw(facts: ArenaFacts) -> pairing.Draw:
    now, free, others_playing = facts.now, [], False
    for place, one in enumerate(facts.entrants, start=1):
        if one.paused or not one.is_present(now):
            continue
        if one.race:
            others_playing = True
            continue
        waited = (now - max(one.free_since, facts.arena.starts_at)) / timedelta(seconds=1)
        rest = pairing.REST_SECONDS if one.sheet else pairing.ARRIVAL_SECONDS
        resting = now - one.free_since < timedelta(seconds=rest)
        free.append(pairing.Free(one.pk, place, waited, one.last_rival_id, resting))
    return pairing.draw(free, others_playing=others_playing, most_pairs=_DUELS_IN_A_STEP)
