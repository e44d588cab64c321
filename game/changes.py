"""Telling open sockets that something in the database has changed.

An announcement carries no data and may be lost: whoever hears one reads the database, and a slow
poll covers those that go missing. `game.realtime` listens; the apps below it only announce.
"""

from django.db import transaction
from django.dispatch import Signal

announced = Signal()


def game_topic(pk: int) -> str:
    return f"game.{pk}"


def race_topic(pk: int) -> str:
    return f"race.{pk}"


def moves_topic(race_pk: int) -> str:
    """A racer has moved, and the room is otherwise as it was."""
    return f"moves.{race_pk}"


def player_topic(pk: int) -> str:
    return f"player.{pk}"


def announce(topic: str) -> None:
    """Takes effect when the current transaction commits, and never makes it fail."""
    transaction.on_commit(lambda: announced.send_robust(sender=None, topic=topic))
