from typing import NamedTuple

from django import template
from django.db.models import QuerySet

from game.accounts.models import User
from game.internals.prepared import prepared
from game.social import presence
from game.social.models import Block

register = template.Library()


class Relation(NamedTuple):
    online: bool = False
    followed: bool = False
    blocked: bool = False


@register.simple_tag
def relation(viewer: object, person: User) -> Relation:
    if not isinstance(viewer, User) or viewer == person:
        return Relation()
    return Relation(
        online=bool(presence.online_for(viewer, person)),
        followed=bool(presence.follows(viewer.pk, person.pk)),
        blocked=bool(_blocks(viewer.pk, person.pk)),
    )


@prepared
def _blocks(blocker: int, blocked: int) -> QuerySet[Block]:
    return Block.objects.filter(blocker=blocker, blocked=blocked)
