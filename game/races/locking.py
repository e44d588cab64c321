"""Locking a race in order to change it. Always lock the race first, then its games by key."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from game.changes import announce, race_topic
from game.internals.prepared import prepared
from game.play.models import Game
from game.protocol.errors import ErrorCode, Refused
from game.races.models import Race

_COLUMNS = [field.attname for field in Race._meta.concrete_fields]


@contextmanager
def changing(race_pk: int, *, attendance_only: bool = False) -> Iterator[Race]:
    """A transaction over a fresh copy of the race, which is saved and announced at the end."""
    with transaction.atomic():
        race = next(iter(_lock(race_pk)), None)
        if race is None:
            raise Refused(ErrorCode.NOT_FOUND, "there is no such race")
        before = {name: getattr(race, name) for name in _COLUMNS}
        yield race
        if attendance_only:
            race.attendance_version += 1
        else:
            race.version += 1
        race.save(update_fields=[name for name in _COLUMNS if getattr(race, name) != before[name]])
        announce(race_topic(race.pk))


def touch(races: QuerySet[Race]) -> None:
    """Have the open pages of these races read their rooms again."""
    for race_pk in sorted(set(races.values_list("pk", flat=True))):
        with changing(race_pk):
            pass


@prepared
def _lock(race_pk: int) -> QuerySet[Race]:
    return Race.objects.select_for_update(no_key=True).filter(pk=race_pk)


@prepared
def lock_unfinished_games(race_pk: int) -> QuerySet[Game, int]:
    """Locks in the same order as `log.append`, so that the two cannot deadlock."""
    games = Game.objects.filter(seat__race=race_pk, ended_at=None).order_by("pk")
    return games.select_for_update(of=["self"]).values_list("pk", flat=True)
