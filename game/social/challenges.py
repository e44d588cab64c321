"""Challenging a player to a race for two. Players are keys, and `Refused` may be raised."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from game.changes import announce
from game.protocol.errors import ErrorCode, Refused
from game.races import lobby
from game.races.opening import Terms, open_race
from game.social.models import Challenge
from game.social.pairs import lock_pair, require_unblocked

LIFETIME = timedelta(minutes=3)
# How long a challenge is kept, to show its outcome and to count against its sender.
MEMORY = timedelta(minutes=15)
MAX_SENT, MAX_SENT_TO_ONE = 20, 5


def challenges_topic(player: int) -> str:
    return f"challenges.{player}"


def send(challenger: int, challenged: int, *, suits: int, rated: bool) -> Challenge:
    """It takes the place of any that the challenger has sent to the same player."""
    now = timezone.now()
    Challenge.objects.filter(sent_at__lt=now - MEMORY).delete()
    with transaction.atomic():
        lock_pair(challenger, challenged)
        require_unblocked(challenger, challenged)
        sent = Challenge.objects.filter(challenger=challenger)
        earlier = sent.filter(challenged=challenged)
        if sent.count() >= MAX_SENT or earlier.count() >= MAX_SENT_TO_ONE:
            raise Refused(ErrorCode.TOO_FAST, "too many challenges: wait a few minutes")
        earlier.update(expires_at=now, shown_to_challenger=False, shown_to_challenged=False)
        _tell(challenger, challenged)
        return Challenge.objects.create(
            challenger_id=challenger,
            challenged_id=challenged,
            suits=suits,
            rated=rated,
            expires_at=now + LIFETIME,
        )


def accept(challenge_pk: int, player: int) -> None:
    """Open the room, with the challenger as its host. Accepting twice opens one."""
    with _changing(Challenge.objects.filter(pk=challenge_pk, challenged=player)) as challenge:
        if challenge.answer == Challenge.Answer.ACCEPTED:
            return
        if challenge.status != "pending":
            raise Refused(ErrorCode.NOT_FOUND, "that challenge is no longer open")
        terms = Terms(suits=challenge.suits, rated=challenge.rated, capacity=2)
        challenge.race = open_race(challenge.challenger, terms)
        lobby.join(challenge.race.pk, player)
        challenge.answer = Challenge.Answer.ACCEPTED


def decline(challenge_pk: int, player: int) -> int:
    """Returns the challenger."""
    with _changing(Challenge.objects.filter(pk=challenge_pk, challenged=player)) as challenge:
        _close(challenge, player)
        return challenge.challenger_id


def dismiss(challenge_pk: int, player: int) -> None:
    with _changing(involving(player).filter(pk=challenge_pk)) as challenge:
        _close(challenge, player)


def close_all(player: int, other: int | None = None) -> None:
    """Decline or withdraw the player's challenges: all of them, or those with one other."""
    theirs = involving(player) & involving(other) if other else involving(player)
    for challenge in theirs.select_for_update().order_by("pk"):
        _close(challenge, player)
        _store(challenge)


def involving(*players: int) -> QuerySet[Challenge]:
    return Challenge.objects.filter(Q(challenger__in=players) | Q(challenged__in=players))


def _close(challenge: Challenge, player: int) -> None:
    pending = challenge.status == "pending"
    if player == challenge.challenger_id:
        challenge.shown_to_challenger = False
        if pending:
            challenge.expires_at = timezone.now()
    else:
        challenge.shown_to_challenged = False
        if pending:
            challenge.answer = Challenge.Answer.DECLINED


@contextmanager
def _changing(matching: QuerySet[Challenge]) -> Iterator[Challenge]:
    with transaction.atomic():
        challenge = matching.select_for_update().first()
        if challenge is None:
            raise Refused(ErrorCode.NOT_FOUND, "you have no such challenge")
        yield challenge
        _store(challenge)


def _store(challenge: Challenge) -> None:
    challenge.save()
    _tell(challenge.challenger_id, challenge.challenged_id)


def _tell(*players: int) -> None:
    for player in players:
        announce(challenges_topic(player))
