"""Challenging a player to a race for two. Players are keys, and `Refused` may be raised."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from game.changes import announce
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import Phase
from game.races import lifecycle, lobby
from game.races.locking import changing
from game.races.terms import Terms
from game.social.models import Challenge, lock_pair, require_unblocked

LIFETIME = timedelta(minutes=3)
# How long a challenge is kept, to show its outcome and to count against its sender.
MEMORY = timedelta(minutes=15)
MAX_SENT, MAX_SENT_TO_ONE = 20, 5
_ROOM_OPEN = Q(race__isnull=False, race__starts_at=None, race__ended_at=None)


def challenges_topic(player: int) -> str:
    return f"challenges.{player}"


def send(challenger: int, challenged: int, *, suits: int, rated: bool) -> Challenge:
    """It takes the place of any that the challenger has sent to the same player."""
    now = timezone.now()
    Challenge.objects.filter(sent_at__lt=now - MEMORY).exclude(_ROOM_OPEN).delete()
    with transaction.atomic():
        lock_pair(challenger, challenged)
        require_unblocked(challenger, challenged)
        sent = Challenge.objects.filter(challenger=challenger, sent_at__gte=now - MEMORY)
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


@transaction.atomic
def accept(challenge_pk: int, player: int) -> None:
    """Open the room, with the challenger as its host. Two players never have more than one."""
    received = Challenge.objects.filter(pk=challenge_pk, challenged=player)
    for challenger in received.values_list("challenger", flat=True):
        lock_pair(challenger, player)
    with _changing(received) as challenge:
        if challenge.answer == Challenge.Answer.ACCEPTED:
            return
        if challenge.status != "pending":
            raise Refused(ErrorCode.NOT_FOUND, "that challenge is no longer open")
        close_room(challenge.challenger_id, player)
        terms = Terms(suits=challenge.suits, rated=challenge.rated, capacity=2)
        challenge.race = lifecycle.arrange(challenge.challenger, terms, rivals=[player])
        challenge.answer = Challenge.Answer.ACCEPTED
        crossing = Challenge.objects.filter(challenger=player, challenged=challenge.challenger_id)
        crossing.filter(answer="", expires_at__gt=timezone.now()).update(
            answer=challenge.answer,
            race=challenge.race,
            shown_to_challenger=False,
            shown_to_challenged=False,
        )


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


def close_room(one: int, other: int) -> None:
    """Call off an accepted challenge that has not started, unless someone else has a seat there."""
    accepted = (involving(one) & involving(other)).filter(_ROOM_OPEN)
    for race_pk in sorted(set(accepted.values_list("race", flat=True))):
        with changing(race_pk) as race:
            seated = set(race.seats.exclude(player=None).values_list("player", flat=True))
        # The lock lasts as long as the caller's transaction, so the room is still as it was found.
        if race.phase is Phase.LOBBY and seated <= {one, other}:
            for player in seated:
                lobby.leave(race_pk, player)
            _tell(one, other)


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
