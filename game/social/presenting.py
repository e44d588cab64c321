"""Challenges as the player socket shows them."""

from collections.abc import Collection
from typing import cast

from django.utils import timezone

from game.accounts.models import User
from game.engine.cards import SuitCount
from game.protocol.social import ChallengeInfo, Challenges, ChallengeStatus
from game.social.challenges import MEMORY, involving
from game.social.models import Challenge


def challenge_lists(players: Collection[int]) -> dict[int, Challenges]:
    """One query, however many players."""
    lists = {player: Challenges([]) for player in players}
    recent = involving(*players).filter(sent_at__gt=timezone.now() - MEMORY, race__ended_at=None)
    for challenge in recent.select_related("challenger", "challenged", "race").order_by("pk"):
        sender, receiver = challenge.challenger, challenge.challenged
        if sender.pk in lists and challenge.shown_to_challenger:
            lists[sender.pk].challenges.append(_info(challenge, receiver))
        still_matters = challenge.status in ("pending", "accepted")
        if receiver.pk in lists and challenge.shown_to_challenged and still_matters:
            lists[receiver.pk].challenges.append(_info(challenge, sender))
    return lists


def _info(challenge: Challenge, opponent: User) -> ChallengeInfo:
    return ChallengeInfo(
        id=challenge.pk,
        yours=opponent.pk == challenge.challenged_id,
        opponent=opponent.username,
        suits=cast(SuitCount, challenge.suits),
        rated=challenge.rated,
        status=cast(ChallengeStatus, challenge.status),
        race=challenge.race.code if challenge.race else None,
    )
