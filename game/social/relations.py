"""Following and blocking. Each function may raise `Refused`."""

from collections.abc import Collection

from django.db import transaction
from django.dispatch import receiver

from game.protocol.errors import ErrorCode, Refused
from game.races import chat, lobby
from game.races.matches import round_opened
from game.races.models import Race
from game.social import challenges
from game.social.models import Block, Follow, lock_pair, require_unblocked

MAX_FOLLOWS = 500


@transaction.atomic
def follow(player: int, other: int) -> None:
    lock_pair(player, other)
    require_unblocked(player, other)
    listed = Follow.objects.filter(follower=player, followed__is_active=True)
    if listed.exclude(followed=other).count() >= MAX_FOLLOWS:
        raise Refused(ErrorCode.ROOM_FULL, f"a player follows at most {MAX_FOLLOWS} others")
    Follow.objects.get_or_create(follower_id=player, followed_id=other)


def unfollow(player: int, other: int) -> None:
    Follow.objects.filter(follower=player, followed=other).delete()


@transaction.atomic
def block(player: int, other: int) -> None:
    lock_pair(player, other)
    Block.objects.get_or_create(blocker_id=player, blocked_id=other)
    unfollow(player, other)
    unfollow(other, player)
    challenges.close_all(player, other)
    challenges.close_room(player, other, anytime_too=True)
    chat.reread_lines_of(other)


def unblock(player: int, other: int) -> None:
    Block.objects.filter(blocker=player, blocked=other).delete()
    chat.reread_lines_of(other)


@receiver(round_opened)
def unseat_blockers(race: Race, **_: object) -> None:
    """An any-time rematch seats players unasked, so leave out those who block its host."""
    if not race.format.shared_start:
        blocks = Block.objects.filter(blocked=race.host_id, blocker__seats__race=race)
        for blocker in blocks.values_list("blocker", flat=True):
            lobby.leave(race.pk, blocker)


def blocked_among(speakers: Collection[int]) -> dict[int, frozenset[str]]:
    """Maps each player who blocks any of these speakers to the blocked `ChatLine.speaker`s."""
    blocked: dict[int, frozenset[str]] = {}
    for row in Block.objects.filter(blocked__in=speakers):
        blocked[row.blocker_id] = blocked.get(row.blocker_id, frozenset()) | {str(row.blocked_id)}
    return blocked
