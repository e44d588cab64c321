from typing import NamedTuple

from django import template

from game.accounts.models import User
from game.social import presence

register = template.Library()


class Relation(NamedTuple):
    online: bool
    followed: bool = False
    blocked: bool = False


@register.simple_tag
def relation(viewer: object, person: User) -> Relation:
    online = presence.is_online(person)
    if not isinstance(viewer, User) or viewer == person:
        return Relation(online)
    return Relation(
        online,
        followed=viewer.follows.filter(followed=person).exists(),
        blocked=viewer.blocks.filter(blocked=person).exists(),
    )
