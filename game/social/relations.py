"""Following and blocking. Each function may raise `Refused`."""

from django.db import transaction

from game.protocol.errors import ErrorCode, Refused
from game.social import challenges
from game.social.models import Block, Follow
from game.social.pairs import lock_pair, require_unblocked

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
    challenges.close_room(player, other)


def unblock(player: int, other: int) -> None:
    Block.objects.filter(blocker=player, blocked=other).delete()
