"""Challenges as the player socket shows them."""

from collections.abc import Collection
from datetime import datetime
from typing import cast

from django.db.models import Exists, OuterRef, Subquery
from msgspec import UNSET

from game.accounts.models import User
from game.engine.cards import SuitCount
from game.protocol.social import ChallengeInfo, Challenges, ChallengeStatus
from game.races.models import Ban, Seat
from game.social.challenges import current
from game.social.models import Challenge


def challenge_lists(players: Collection[int]) -> dict[int, Challenges]:
    """Each player's list of challenges, all read in one query."""
    lists = {player: Challenges([]) for player in players}
    seat = Seat.objects.filter(race=OuterRef("race"), player=OuterRef("challenged"))
    ban = Ban.objects.filter(race=OuterRef("race"), player=OuterRef("challenged"))
    found = current(*players).annotate(seen_at=Subquery(seat.values("seen_at")), kicked=Exists(ban))
    for challenge in found.select_related("challenger", "challenged", "race").order_by("pk"):
        sender, receiver = challenge.challenger, challenge.challenged
        if not (sender.is_active and receiver.is_active):
            continue
        for_sender = for_receiver = challenge.status
        if challenge.days:
            for_sender, for_receiver = _anytime_statuses(
                challenge, challenge.seen_at, challenge.kicked
            )
        if sender.pk in lists and challenge.shown_to_challenger and for_sender:
            lists[sender.pk].challenges.append(_info(challenge, receiver, for_sender))
        still_matters = for_receiver in ("pending", "accepted")
        if receiver.pk in lists and challenge.shown_to_challenged and still_matters:
            lists[receiver.pk].challenges.append(_info(challenge, sender, for_receiver))
    return lists


def _anytime_statuses(
    challenge: Challenge, seen_at: datetime | None, kicked: bool
) -> tuple[str, str]:
    """The status to show the sender and the receiver. An empty one means no notice.

    The receiver declines by giving up their seat. Once they have opened the race, it is in their
    list of races and needs no notice.
    """
    if kicked or not challenge.race or challenge.race.host_id != challenge.challenger_id:
        return "", ""
    if seen_at is None:
        return Challenge.Answer.DECLINED.value, ""
    return "", challenge.status if seen_at <= challenge.sent_at else ""


def _info(challenge: Challenge, opponent: User, status: str) -> ChallengeInfo:
    return ChallengeInfo(
        id=challenge.pk,
        yours=opponent.pk == challenge.challenged_id,
        opponent=opponent.username,
        suits=cast(SuitCount, challenge.suits),
        rated=challenge.rated,
        status=cast(ChallengeStatus, status),
        race=challenge.race.code if challenge.race and status == "accepted" else None,
        days=challenge.days,
        bot=opponent.is_bot or UNSET,
    )
