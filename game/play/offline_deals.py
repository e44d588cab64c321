"""Winnable deals for a browser to play offline, where it must know every card."""

from typing import Any, cast

from django.db.models import Exists, OuterRef
from django.utils import timezone

from game.accounts.models import User
from game.play import modes
from game.play.models import Deal, Game
from game.protocol.pages import PracticeDeal

_MOST_DEALS = 90
_LOOK_BACK = 2000  # deals, so that a site whose worker grades none is not read from end to end


def practice_deals(player: User | None) -> list[PracticeDeal]:
    """The latest solved deals whose solo games are over, and that this player has not seen.

    They can never be ranked again, and giving them out uses nothing up.
    """
    games = Game.objects.filter(deal=OuterRef("pk"))
    used = Deal.objects.exclude(grade="").filter(
        Exists(games.filter(mode__in=modes.where(alone=True), ranked=True)),
        pk__in=Deal.objects.order_by("-pk").values("pk")[:_LOOK_BACK],
        revealed_at__lte=timezone.now(),
    )
    if player:
        used = used.exclude(Exists(games.filter(player=player)))
    rows = used.order_by("-pk").values_list("suits", "seed", "grade")[:_MOST_DEALS]
    return [PracticeDeal(*cast(Any, row)) for row in rows]
