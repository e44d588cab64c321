"""Telling open sockets that something in the database has changed.

An announcement names a topic and carries no data: listeners in `game.realtime` read the database.
Announcements may be lost, so listeners also poll slowly.
"""

from django.db import transaction
from django.dispatch import Signal

announced = Signal()


def game_topic(pk: int) -> str:
    return f"game.{pk}"


def race_topic(pk: int) -> str:
    return f"race.{pk}"


def moves_topic(race_pk: int) -> str:
    """For a racer's move that changes nothing else in the room."""
    return f"moves.{race_pk}"


def player_topic(pk: int) -> str:
    return f"player.{pk}"


def announce(topic: str) -> None:
    """Takes effect when the current transaction commits, and never makes it fail."""
    transaction.on_commit(lambda: announced.send_robust(sender=None, topic=topic))
