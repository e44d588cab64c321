"""Everything about an arena that its page shows, read together, and put in the protocol's terms."""

from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, cast

from django.db.models import QuerySet

from game.arenas import duels
from game.arenas.access import organisers
from game.arenas.entrant_rows import EntrantRow, entrants_of
from game.arenas.models import PODIUM, Arena, ArenaRemark, Pairing
from game.engine.cards import SuitCount
from game.internals.prepared import prepared
from game.play.presenting import instant
from game.protocol import PROTOCOL_VERSION
from game.protocol.arenas import (
    PAGE_SIZE,
    ArenaState,
    ArenaYou,
    DuelOutcome,
    LiveStanding,
)
from game.protocol.races import ChatLine
from game.races.chat import BACKLOG, chat_line
from game.social import relations

_SHEET_SHOWN = 12  # duels


@dataclass
class ArenaFacts:
    arena: Arena
    now: datetime
    entrants: list[EntrantRow]  # leader first
    removed: frozenset[int | None]  # players
    organisers: set[int]
    members: Container[int] | None  # who may see it, or None for anyone
    chat: list[ChatLine]
    blocks: Mapping[int, frozenset[str]]  # the speakers, by blocker

    @cached_property
    def places(self) -> dict[int | None, int]:
        """By player."""
        return {one.player_id: place for place, one in enumerate(self.entrants, start=1)}

    def entrant(self, player_pk: int | None) -> EntrantRow | None:
        place = self.places.get(player_pk) if player_pk else None
        return self.entrants[place - 1] if place else None

    def read_duels(self, entrant_pks: Collection[int]) -> None:
        """Add these entrants' new duels, which costs far less than reading everyone again."""
        for player_pk, race, game in _duels_under_way(entrant_pks):
            if entrant := self.entrant(player_pk):
                entrant.race, entrant.game = race, game

    def standing(self, place: int) -> LiveStanding:
        one = self.entrants[place - 1]
        return LiveStanding(
            place=place,
            player=one.player_info(),
            points=one.points,
            duels=len(one.sheet),
            entrant=one.pk,
            streak=one.streak,
            sheet=list(map(int, one.sheet[-_SHEET_SHOWN:])),
            race=one.race,
            active=not one.paused and one.is_present(self.now),
        )

    def standings(self, first: int, count: int) -> list[LiveStanding]:
        last = min(first + count - 1, len(self.entrants))
        return [self.standing(place) for place in range(first, last + 1)]

    def state(self, page: int = 1) -> ArenaState:
        arena, event = self.arena, self.arena.event
        page = max(1, min(page, (len(self.entrants) - 1) // PAGE_SIZE + 1))
        return ArenaState(
            protocol=PROTOCOL_VERSION,
            phase=arena.phase_at(self.now),
            code=arena.code,
            name=arena.name,
            suits=cast(SuitCount, arena.suits),
            goal=arena.goal,
            starts_at=instant(arena.starts_at),
            pairs_until=instant(arena.ends_at - duels.LAST_CALL),
            ends_at=instant(arena.ends_at),
            called_off=arena.called_off,
            repeat=cast(Any, event.repeat or None),
            next_at=instant(event.starts_at) if event.repeat and arena.ended_at else None,
            players=len(self.entrants),
            page=page,
            standings=self.standings((page - 1) * PAGE_SIZE + 1, PAGE_SIZE),
            podium=[one for one in self.standings(1, PODIUM) if one.points and arena.ended_at],
            featured=next((one.race for one in self.entrants if one.race), None),
            removed_lines=arena.removed_lines,
        )

    def you(self, player_pk: int | None) -> ArenaYou:
        entrant, player = self.entrant(player_pk), player_pk or 0
        return ArenaYou(
            race=entrant.race if entrant else None,
            game=entrant.game if entrant else None,
            standing=self.standing(self.places[player]) if entrant else None,
            paused=bool(entrant and entrant.paused),
            last=DuelOutcome(entrant.last_outcome) if entrant and entrant.last_outcome else None,
            removed=player in self.removed,
            organiser=player in self.organisers,
            blocked=sorted(self.blocks.get(player, ())),
        )


def facts_of(arena: Arena, now: datetime) -> ArenaFacts:
    entrants = entrants_of(arena.pk)
    removed = frozenset(one.player_id for one in entrants if one.removed)
    remarks = [remark for remark in _remarks(arena.pk) if remark.player_id not in removed]
    speakers = {remark.player_id for remark in remarks}
    names = {one.player_id: one.nickname for one in entrants if one.player_id in speakers}
    return ArenaFacts(
        arena=arena,
        now=now,
        entrants=[one for one in entrants if not one.removed],
        removed=removed,
        organisers=organisers(arena),
        members=_members(arena),
        chat=[
            chat_line(one, one.player, names.get(one.player_id, one.player.nickname))
            for one in reversed(remarks)
        ],
        blocks=relations.blocked_among(speakers) if speakers else {},
    )


def _members(arena: Arena) -> Collection[int] | None:
    return set(arena.club.members.values_list("player", flat=True)) if arena.club else None


@prepared
def _duels_under_way(entrant_pks: Collection[int]) -> QuerySet[Pairing, tuple[Any, ...]]:
    under_way = Pairing.objects.filter(entrant__in=entrant_pks, outcome="")
    return under_way.values_list("entrant__player", "seat__race__code", "seat__game__public_id")


@prepared
def _remarks(arena_pk: int) -> QuerySet[ArenaRemark]:
    remarks = ArenaRemark.objects.filter(arena=arena_pk, player__is_active=True)
    return remarks.select_related("player").order_by("-pk")[:BACKLOG]
