"""Who is online: players who have had a page of the site open in the last minute.

A player's status is shown only to the people they follow.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from game.accounts.models import User
from game.internals.prepared import prepared
from game.social.models import Follow, Presence

HEARTBEAT = timedelta(seconds=20)
LIFETIME = 2.5 * HEARTBEAT


def renew(players: Collection[int]) -> None:
    lapses_at = timezone.now() + LIFETIME
    # In order, so that two processes cannot deadlock. An account may have just been deleted.
    existing = User.objects.filter(pk__in=players).order_by("pk").values_list("pk", flat=True)
    Presence.objects.bulk_create(
        [Presence(player_id=pk, lapses_at=lapses_at) for pk in existing],
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["lapses_at"],
    )


def is_online(player: User) -> bool:
    return bool(_present(player.pk, timezone.now()))


def online_for(viewer: User, player: User) -> bool | None:
    """Whether the player is online, or None if the viewer may not know."""
    return is_online(player) if follows(player.pk, viewer.pk) else None


def followed_by(player: User) -> QuerySet[User]:
    """The people the player follows, each with `online`, and those online first."""
    people = User.objects.filter(fans__follower=player, is_active=True)
    visible = Presence.objects.filter(player=OuterRef("pk"), player__follows__followed=player)
    online = Exists(visible.filter(lapses_at__gt=timezone.now()))
    return people.annotate(online=online).order_by("-online", "name_key")


@prepared
def follows(follower: int, followed: int) -> QuerySet[Follow]:
    return Follow.objects.filter(follower=follower, followed=followed)


@prepared
def _present(player: int, now: datetime) -> QuerySet[Presence]:
    return Presence.objects.filter(player=player, lapses_at__gt=now)
