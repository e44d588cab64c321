"""Challenges to a race for two. Functions take players' keys, and may raise `Refused`."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from game.changes import announce
from game.protocol.errors import ErrorCode, Refused
from game.protocol.races import Phase
from game.races import lifecycle, lobby
from game.races.locking import changing
from game.races.models import Race
from game.races.terms import Terms
from game.social.models import Challenge, lock_pair, require_unblocked
from game.social.notices import post_challenge

LIFETIME = timedelta(minutes=3)
# How long a challenge is kept, to show its outcome and to count against its sender.
MEMORY = timedelta(minutes=15)
MAX_SENT, MAX_SENT_TO_ONE = 20, 5
_ROOM_OPEN = Q(race__isnull=False, race__starts_at=None, race__ended_at=None)


def challenges_topic(player: int) -> str:
    return f"challenges.{player}"


def send(
    challenger: int, challenged: int, *, suits: int, rated: bool, days: int | None = None
) -> Challenge:
    """Replaces any live challenge that the challenger has already sent to this player."""
    now = timezone.now()
    Challenge.objects.filter(sent_at__lt=now - MEMORY).exclude(_ROOM_OPEN).delete()
    with transaction.atomic():
        lock_pair(challenger, challenged)
        require_unblocked(challenger, challenged)
        if days and (unfinished := _unfinished_anytime(challenger, challenged)):
            if (unfinished.suits, unfinished.days) == (suits, days):
                return unfinished
            raise Refused(ErrorCode.ALREADY_STARTED, "your last any-time challenge is still open")
        sent = Challenge.objects.filter(challenger=challenger, sent_at__gte=now - MEMORY)
        earlier = sent.filter(challenged=challenged)
        if sent.count() >= MAX_SENT or earlier.count() >= MAX_SENT_TO_ONE:
            raise Refused(ErrorCode.TOO_FAST, "too many challenges: wait a few minutes")
        hidden = {"shown_to_challenger": False, "shown_to_challenged": False}
        earlier.filter(days=None).update(expires_at=now, **hidden)
        challenge = Challenge(
            challenger_id=challenger,
            challenged_id=challenged,
            suits=suits,
            rated=rated,
            days=days,
            expires_at=now + (timedelta(days=days) if days else LIFETIME),
        )
        if days:
            _arrange_anytime(challenge)
        _store(challenge)
        post_challenge(challenge)
        return challenge


def _unfinished_anytime(challenger: int, challenged: int) -> Challenge | None:
    sent = Challenge.objects.filter(_ROOM_OPEN, challenger=challenger, challenged=challenged)
    both_in = sent.filter(race__host=challenger, race__seats__player=challenged)
    return both_in.exclude(days=None).first()


def _arrange_anytime(challenge: Challenge) -> None:
    """Clear away earlier challenges first, so that nobody's list can be flooded with them."""
    pair = {"challenger": challenge.challenger_id, "challenged": challenge.challenged_id}
    earlier = Challenge.objects.filter(_ROOM_OPEN, **pair).exclude(days=None)
    for race_pk in earlier.order_by("race_id").values_list("race", flat=True):
        _free_unused_seats(race_pk, pair.values())
    Challenge.objects.filter(**pair).exclude(days=None).update(shown_to_challenger=False)
    challenge.race = _arrange(challenge)
    challenge.sent_at = timezone.now()  # so a later `seen_at` on the seat means a real visit


def _arrange(challenge: Challenge) -> Race:
    terms = Terms(
        suits=challenge.suits,
        rated=challenge.rated,
        days=challenge.days,
        capacity=2,
        allow_bots=challenge.challenged.is_bot,
    )
    return lifecycle.arrange(challenge.challenger, terms, rivals=[challenge.challenged_id])


@transaction.atomic
def accept(challenge_pk: int, player: int) -> None:
    """Open the room, with the challenger as host. It replaces the pair's earlier live room."""
    received = Challenge.objects.filter(pk=challenge_pk, challenged=player)
    for challenger in received.values_list("challenger", flat=True):
        lock_pair(challenger, player)
    with _changing(received) as challenge:
        if challenge.answer == Challenge.Answer.ACCEPTED:
            return
        if challenge.status != "pending":
            raise Refused(ErrorCode.NOT_FOUND, "that challenge is no longer open")
        challenge.answer = Challenge.Answer.ACCEPTED
        if challenge.days:
            return
        close_room(challenge.challenger_id, player)
        challenge.race = _arrange(challenge)
        reverse = Challenge.objects.filter(challenger=player, challenged=challenge.challenger_id)
        reverse.filter(answer="", days=None, expires_at__gt=timezone.now()).update(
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


def close_room(one: int, other: int, *, anytime_too: bool = False) -> None:
    """Call off a challenge's race that has not started, unless someone else has a seat there."""
    opened = (involving(one) & involving(other)).filter(_ROOM_OPEN)
    opened = opened if anytime_too else opened.filter(days=None)
    for race_pk in sorted(set(opened.values_list("race", flat=True))):
        with changing(race_pk) as race:
            seated = set(race.seats.exclude(player=None).values_list("player", flat=True))
        # The caller's transaction still holds the lock, so the room cannot have changed.
        if race.phase is Phase.LOBBY and seated <= {one, other}:
            _free_unused_seats(race_pk, seated)
            _announce(one, other)


def _free_unused_seats(race_pk: int, players: Iterable[int]) -> None:
    for player in players:
        with suppress(Refused):  # they have left or played, or the race has closed
            lobby.leave(race_pk, player)


def current(*players: int) -> QuerySet[Challenge]:
    """The players' challenges that their pages may still show."""
    recent = Q(sent_at__gt=timezone.now() - MEMORY, race__ended_at=None, days=None)
    return involving(*players).filter(recent | (_ROOM_OPEN & Q(days__isnull=False)))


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
            if challenge.race_id:
                _free_unused_seats(challenge.race_id, [player])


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
    _announce(challenge.challenger_id, challenge.challenged_id)


def _announce(*players: int) -> None:
    for player in players:
        announce(challenges_topic(player))
