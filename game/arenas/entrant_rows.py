"""An arena's entrants with their names and duels, as each step reads them.

They are plain rows, since making 2,000 model instances a second would delay everyone's moves.
"""

from datetime import datetime
from typing import Any

from django.db.models import FilteredRelation, Q, QuerySet
from msgspec import Struct

from game.accounts.models import NAMING_COLUMNS, User
from game.arenas.models import Entrant
from game.internals.prepared import prepared
from game.play.presenting import player_info
from game.protocol.common import PlayerInfo


class EntrantRow(Struct, gc=False):
    pk: int
    player_id: int | None
    nickname: str
    paused: bool
    removed: bool
    present_until: datetime | None
    free_since: datetime
    last_rival_id: int | None
    last_outcome: str
    sheet: str
    points: int
    streak: int
    race: str | None  # of their duel, as is `game`
    game: str | None
    naming: tuple[Any, ...]  # their player's `NAMING_COLUMNS`

    def is_present(self, now: datetime) -> bool:
        return self.present_until is not None and self.present_until > now

    def player_info(self) -> PlayerInfo:
        if self.player_id is None:
            return player_info(None)
        player = User(pk=self.player_id, **dict(zip(NAMING_COLUMNS, self.naming, strict=True)))
        return player_info(player, "", self.nickname)


def entrants_of(arena_pk: int) -> list[EntrantRow]:
    """Leader first, with those who were removed."""
    names_at = -len(NAMING_COLUMNS)
    return [EntrantRow(*row[:names_at], naming=row[names_at:]) for row in _rows(arena_pk)]  # type: ignore[misc]


@prepared
def _rows(arena_pk: int) -> QuerySet[Entrant, tuple[Any, ...]]:
    *own, _race, _game, _naming = EntrantRow.__struct_fields__
    duel = FilteredRelation("pairings", condition=Q(pairings__outcome=""))
    return (
        Entrant.objects.filter(arena=arena_pk)
        .annotate(duel=duel)
        .values_list(
            *own,
            "duel__seat__race__code",
            "duel__seat__game__public_id",
            *(f"player__{name}" for name in NAMING_COLUMNS),
        )
    )
