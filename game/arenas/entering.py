"""Joining an arena, pausing, leaving and being removed. Each function may raise `Refused`."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from game.accounts import nicknames
from game.accounts.models import User, active_player
from game.accounts.names import name_key
from game.arenas import chat
from game.arenas.access import membership, organisers, require_organiser
from game.arenas.models import MAX_PLAYERS, Arena, Entrant, Pairing, arena_topic, lock_arena
from game.changes import announce
from game.internals.prepared import prepared
from game.protocol.errors import ErrorCode, Refused
from game.races import lifecycle
from game.social.models import Block


@transaction.atomic
def join(arena_pk: int, player_pk: int, nickname: str = "") -> None:
    """A player who has joined already can end a pause, or change their nickname, this way."""
    arena, player = lock_arena(arena_pk), active_player(player_pk)
    if arena.ends_at <= timezone.now():
        raise Refused(ErrorCode.MATCH_OVER, "the arena is over")
    entrant = entry_of(arena_pk, player_pk)
    if player is None or (entrant and entrant.removed):
        raise Refused(ErrorCode.KICKED, "the organiser has removed you from this arena")
    names = _names_besides(arena_pk, player_pk)
    if entrant is None:
        _require_may_join(arena, player, len(names))
        entrant = Entrant(arena=arena, player=player, nickname=_usual_nickname(arena, player))
    _name(entrant, player, nickname, names)
    if entrant.pk:
        entrant.save(update_fields=["nickname"])
        set_paused(arena_pk, player_pk, False)
    else:
        entrant.save()
    announce(arena_topic(arena_pk))


def _require_may_join(arena: Arena, player: User, others: int) -> None:
    if arena.club_id and not membership(arena.club_id, player.pk):
        raise Refused(ErrorCode.NOT_FOUND, "there is no such arena")
    if Block.objects.filter(blocker=arena.event.organiser_id, blocked=player).exists():
        raise Refused(ErrorCode.KICKED, "the organiser does not let you in")
    if player.is_bot and not arena.allow_bots:
        raise Refused(ErrorCode.NO_BOTS, "the organiser has not allowed bot accounts")
    if others >= MAX_PLAYERS:
        raise Refused(ErrorCode.ROOM_FULL, f"an arena has at most {MAX_PLAYERS} players")


def _usual_nickname(arena: Arena, player: User) -> str:
    in_club = membership(arena.club_id, player.pk) if arena.club_id else []
    return in_club[0].nickname if in_club else player.nickname


def _name(entrant: Entrant, player: User, asked: str, names: dict[int, str]) -> None:
    """No two players have the same name. A guest gives theirs up to an account."""
    taken = set(names.values())
    if not player.is_guest:
        entrant.nickname = ""
        for pk in (pk for pk, key in names.items() if key == player.name_key):
            guest = Entrant.objects.get(pk=pk)
            guest.nickname = nicknames.made_unique(guest.nickname, taken)
            guest.save(update_fields=["nickname"])
    elif asked and name_key(asked) in taken:
        raise Refused(ErrorCode.NAME_TAKEN, "someone here already has that name")
    else:
        nicknames.remember(player, asked)
        entrant.nickname = asked or nicknames.made_unique(entrant.nickname, taken)


def _names_besides(arena_pk: int, player_pk: int) -> dict[int, str]:
    """The `name_key` of each other entrant."""
    return {
        pk: name_key(nickname) if nickname else account or ""
        for pk, player, nickname, account in _names(arena_pk)
        if player != player_pk
    }


@prepared
def _names(arena_pk: int) -> QuerySet[Entrant, tuple[int, int | None, str, str | None]]:
    entrants = Entrant.objects.filter(arena=arena_pk, removed=False).order_by()
    return entrants.values_list("pk", "player", "nickname", "player__name_key")


def set_paused(arena_pk: int, player_pk: int, paused: bool) -> None:
    """A player who pauses finishes their duel, and gets no other."""
    entrant = _require_entry(arena_pk, player_pk)
    changed = Entrant.objects.filter(pk=entrant.pk, paused=not paused)
    if changed.update(paused=paused, free_since=timezone.now()):
        announce(arena_topic(arena_pk))


def leave(arena_pk: int, player_pk: int) -> None:
    """They forfeit a duel under way. If they have had a duel, they stay in the standings."""
    with transaction.atomic():
        arena = lock_arena(arena_pk)
        entrant = Entrant.objects.filter(pk=_require_entry(arena_pk, player_pk).pk)
        entrant.update(paused=True)
        # Once they are off the standings, the organiser could no longer remove their lines.
        if not arena.ended_at and entrant.filter(pairings=None).delete()[0]:
            chat.remove(arena.remarks.filter(player=player_pk, reported_at=None))
        announce(arena_topic(arena_pk))
    _forfeit(arena_pk, player_pk)


def remove(arena: Arena, organiser_pk: int, entrant_pk: int) -> None:
    """Take a player off the standings and out of the chat, for good. Their rivals' points stand."""
    require_organiser(arena, organiser_pk)
    player_pk = arena.entrants.filter(pk=entrant_pk).values_list("player", flat=True).first()
    if player_pk is None or player_pk in organisers(arena):
        raise Refused(ErrorCode.NO_SUCH_SEAT, "the arena has no such other player")
    with transaction.atomic():
        if lock_arena(arena.pk).ended_at:
            raise Refused(ErrorCode.MATCH_OVER, "the standings are final")
        Entrant.objects.filter(pk=entrant_pk).update(removed=True)
        chat.take_down(arena.pk, player_pk)
        announce(arena_topic(arena.pk))
    _forfeit(arena.pk, player_pk)


def _forfeit(arena_pk: int, player_pk: int) -> None:
    own = Pairing.objects.filter(entrant__arena=arena_pk, entrant__player=player_pk, outcome="")
    for race_pk in own.values_list("seat__race", flat=True):
        lifecycle.forfeit(race_pk, player_pk)


def report_nickname(arena_pk: int, entrant_pk: int, reporter: int | None = None) -> None:
    entrant = Entrant.objects.filter(arena=arena_pk, pk=entrant_pk).exclude(nickname="").first()
    if entrant is None or entrant.player_id is None:
        raise Refused(ErrorCode.NO_SUCH_SEAT, "no such player has a nickname")
    nicknames.report(entrant.player_id, entrant.nickname, reporter)


def entry_of(arena_pk: int, player_pk: int) -> Entrant | None:
    return Entrant.objects.filter(arena=arena_pk, player=player_pk).first()


def _require_entry(arena_pk: int, player_pk: int) -> Entrant:
    entrant = entry_of(arena_pk, player_pk)
    if entrant is None or entrant.removed:
        raise Refused(ErrorCode.NOT_SEATED, "you have not joined this arena")
    return entrant
