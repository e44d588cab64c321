"""Deleting imported games. Nobody else's results rest on them, so they can go without a trace."""

from collections.abc import Iterator
from time import monotonic, sleep

from django.db import connection, transaction
from django.db.models import QuerySet

from game.engine.records import MAX_ACTIONS
from game.play import dealing, modes
from game.play.models import Game

_MOST_GAMES_AT_ONCE = 50


def remove_imports(games: QuerySet[Game]) -> None:
    """Delete the imported ones among these games.

    Call it outside a transaction: it uses many short ones, since on SQLite moves wait for each.
    """
    imports = games.filter(mode__in=modes.where(on_trust=True))
    for batch in _batches(imports):
        began = monotonic()
        with transaction.atomic():
            deals = dict(imports.filter(pk__in=batch).values_list("pk", "deal_id"))
            Game.objects.filter(pk__in=deals).delete()
            dealing.delete_unused(deals.values())
        if connection.vendor == "sqlite":
            # SQLite does not queue writers. They retry now and then, so leave them a gap.
            sleep(2 * (monotonic() - began))


def _batches(games: QuerySet[Game]) -> Iterator[list[int]]:
    """Keys, in batches of about one longest game's worth of actions."""
    batch: list[int] = []
    actions = 0
    for pk, moves in list(games.values_list("pk", "result__moves")):
        batch.append(pk)
        actions += moves
        if actions >= MAX_ACTIONS or len(batch) == _MOST_GAMES_AT_ONCE:
            yield batch
            batch, actions = [], 0
    if batch:
        yield batch
