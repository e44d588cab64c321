"""Tells a page with a table that its visitor has never played, so that it can teach them."""

from django import template
from django.db.models import QuerySet
from django.utils.safestring import SafeString

from game.accounts.models import User
from game.internals.prepared import prepared
from game.play.models import Result

register = template.Library()


@register.simple_tag
def newcomer_meta(player: User | None) -> SafeString:
    """`isNewcomer` in the front end reads this."""
    has_played = bool(player and list(_any_played(player.pk)))
    return SafeString("" if has_played else '<meta name="newcomer" content="">')


@prepared
def _any_played(player_pk: int) -> QuerySet[Result, int]:
    played = Result.objects.filter(game__player=player_pk, moves__gt=0)
    return played.values_list("pk", flat=True)[:1]
