from typing import NamedTuple

from django import template

from game.accounts.models import User
from game.social import presence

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
        followed=viewer.follows.filter(followed=person).exists(),
        blocked=viewer.blocks.filter(blocked=person).exists(),
    )
