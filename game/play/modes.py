"""The modes of play, and all that differs between them.

A new mode is a name and a row here. Only the code that starts a mode's games names it: the rest
asks `game.rules`, or selects with `where`.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Mode(TextChoices):
    SOLO = "solo"
    STRICT = "strict"
    RACE = "race"
    DAILY = "daily"
    LATER_TRY = "later_try"
    SPRINT = "sprint"
    ANYTIME = "anytime"
    IMPORTED = "imported"


@dataclass(frozen=True, kw_only=True)
class Rules:
    # The game is a round by itself: its player may restart or ask for the seed, and its end
    # reveals the deal.
    alone: bool = False
    # It is on a plain shuffle, with fair undo and no hints, and counts for the strict tables.
    strict: bool = False
    # Access to it goes through its race, which gives out its boards, seed and results.
    in_race: bool = False
    # Its racers run at different times, and whoever has finished may see the others' replays.
    staggered: bool = False
    # The clock stops for a pause, and while the player is away.
    pauses: bool = False
    # It is a try at a daily deal, which only its date reveals.
    daily: bool = False
    # Anyone may watch it live. Otherwise only those whom its cards can no longer help.
    open_to_all: bool = False
    # It was played elsewhere. Its times are its player's word, and 0 if they gave none.
    on_trust: bool = False
    # Where a result counts. "usual" is the ranked tables, or for practice its deal's own.
    tables: Literal["usual", "daily", None] = "usual"
    streaks: bool = False  # not where a rival can cut a game short
    own_bests: bool = False
    # What pages call it, if not "ranked" or "practice", and what they say of its secret deal.
    label: "StrOrPromise" = ""
    opens: "StrOrPromise"

    def counts_as_won(self, *, won: bool, ranked: bool) -> bool:
        """Sharing its deal or position before the end unranks a game, and loses a strict one."""
        return won and (ranked or not self.strict)


RULES: dict[str, Rules] = {
    Mode.SOLO: Rules(
        alone=True,
        pauses=True,
        open_to_all=True,
        streaks=True,
        own_bests=True,
        opens=_("It opens when the game has ended."),
    ),
    # It cannot be watched, since a watcher could give advice.
    Mode.STRICT: Rules(
        alone=True,
        strict=True,
        pauses=True,
        streaks=True,
        own_bests=True,
        label=_("Strict game"),
        opens=_("It opens when the game has ended."),
    ),
    Mode.RACE: Rules(in_race=True, opens=_("It opens when the race has ended.")),
    Mode.SPRINT: Rules(
        in_race=True, tables=None, label=_("Sprint"), opens=_("It opens when the race has ended.")
    ),
    Mode.ANYTIME: Rules(
        in_race=True,
        staggered=True,
        tables=None,
        label=_("Any-time race"),
        opens=_("It opens when you have played, or when the race has closed."),
    ),
    Mode.DAILY: Rules(
        daily=True,
        tables="daily",
        own_bests=True,
        label=_("Daily deal"),
        opens=_("It opens when its day has ended all over the world."),
    ),
    Mode.LATER_TRY: Rules(
        daily=True,
        pauses=True,
        own_bests=True,
        label=_("Daily deal, later try"),
        opens=_("It opens when its day has ended all over the world."),
    ),
    Mode.IMPORTED: Rules(
        alone=True,
        on_trust=True,
        tables=None,
        label=_("Imported"),
        opens=_("It opens when the game has ended."),
    ),
}


def where(**wanted: object) -> list[str]:
    """The modes with these rules, for a query: `mode__in=modes.where(alone=True)`."""
    return [
        str(mode)
        for mode, rules in RULES.items()
        if all(getattr(rules, rule) == value for rule, value in wanted.items())
    ]


# A player has one game of these modes in progress, which a new one ends.
SOLO = where(alone=True, on_trust=False)
