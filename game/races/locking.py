"""Changes to a race take turns: each holds the race's row, then its games' rows in order."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from game.changes import announce, race_topic
from game.play.models import Game
from game.protocol.errors import ErrorCode, Refused
from game.races.models import Race


@contextmanager
def changing(race_pk: int) -> Iterator[Race]:
    """A transaction over a fresh copy of the race, which is saved and announced at the end."""
    with transaction.atomic():
        race = Race.objects.select_for_update(no_key=True).filter(pk=race_pk).first()
        if race is None:
            raise Refused(ErrorCode.NOT_FOUND, "there is no such race")
        yield race
        race.version += 1
        race.save()
        announce(race_topic(race.pk))


def lock_unfinished_games(race: Race) -> list[int]:
    """In the order in which `log.append` takes them, so that the two cannot deadlock."""
    games = Game.objects.filter(seat__race=race, ended_at=None).order_by("pk")
    return list(games.select_for_update(of=["self"]).values_list("pk", flat=True))
