"""An arena's chat, in which its players and its organiser speak. Any may raise `Refused`."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.accounts.models import User
from game.accounts.reporting import reported
from game.arenas.access import organisers
from game.arenas.models import Arena, ArenaRemark, arena_topic, lock_arena
from game.changes import announce
from game.protocol.errors import ErrorCode, Refused
from game.races import chat


@transaction.atomic
def say(arena: Arena, player_pk: int, *, text: str = "", reaction: str = "") -> None:
    lock_arena(arena.pk)  # so that lines commit in the order of their keys
    joined = arena.entrants.filter(player=player_pk, removed=False).exists()
    if not (joined or player_pk in organisers(arena)):
        raise Refused(ErrorCode.NOT_SEATED, "join the arena to chat")
    chat.require_not_muted(User.objects.get(pk=player_pk))
    chat.require_not_too_fast(arena.remarks.filter(player=player_pk))
    text = "" if reaction else chat.printable(text)
    arena.remarks.create(player_id=player_pk, text=text, reaction=reaction)
    announce(arena_topic(arena.pk))


@transaction.atomic
def report(arena_pk: int, remark_pk: int, reporter: int | None = None) -> None:
    line = ArenaRemark.objects.filter(arena=arena_pk, pk=remark_pk)
    if not line.update(reported_at=timezone.now()):
        raise Refused(ErrorCode.NOT_FOUND, "there is no such line")
    reported.send(sender=ArenaRemark, key=remark_pk, reporter=reporter)


@transaction.atomic
def remove(lines: QuerySet[ArenaRemark]) -> None:
    """Delete lines, also from the pages that show them."""
    for arena_pk in sorted(set(lines.values_list("arena_id", flat=True))):
        arena = lock_arena(arena_pk)
        arena.removed_lines = chat.delete_lines(lines.filter(arena=arena), arena.removed_lines)
        arena.save(update_fields=["removed_lines"])
        announce(arena_topic(arena_pk))


def take_down(arena_pk: int, player_pk: int) -> None:
    """Take a removed player's lines off every page. Reported ones are kept for the moderators."""
    arena = lock_arena(arena_pk)
    lines = arena.remarks.filter(player=player_pk)
    hidden = [*arena.removed_lines, *lines.exclude(reported_at=None).values_list("pk", flat=True)]
    arena.removed_lines = chat.delete_lines(lines.filter(reported_at=None), hidden)
    arena.save(update_fields=["removed_lines"])
