"""The query strings that choose a table, for pages and the API alike."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from urllib.parse import urlencode

from django.core.exceptions import BadRequest
from django.http import Http404

from game.accounts.models import User
from game.dailies import days
from game.dailies.models import Daily
from game.engine import seeds
from game.leaderboards import reading, upkeep
from game.leaderboards.tables import (
    WIN_METRICS,
    Games,
    Leaderboard,
    Metric,
    Period,
    daily_table,
    practice_table,
    ranked_table,
    utc_today,
)
from game.play.models import Deal

# The values that each filter takes. The first is its default.
Choices = Mapping[str, Sequence[str]]
DAILY: Choices = {
    "suits": ("1", "2", "4"),
    "games": ("all", "clean"),
    "players": ("all", "following", "bots"),
}
PRACTICE: Choices = {**DAILY, "by": WIN_METRICS}
RANKED: Choices = {
    **DAILY,
    "games": tuple(Games),
    "by": tuple(Metric),
    "period": (Period.ALL, Period.WEEK, Period.TODAY),
}

_NO_DEAL = 0  # no deal has this key, so its table is empty


@dataclass(frozen=True)
class Filters:
    choices: Choices
    chosen: Mapping[str, str]
    page: int
    # Links always name these filters, because the page picks their default by what has rows.
    spelled_out: tuple[str, ...] = ()

    @classmethod
    def parse(cls, query: Mapping[str, object], choices: Choices) -> "Filters":
        """Raises `BadRequest`, with a message that repeats nothing of the query."""
        chosen = {name: str(query.get(name, values[0])) for name, values in choices.items()}
        for name, values in choices.items():
            if chosen[name] not in values:
                raise BadRequest(f"{name} must be one of: {', '.join(values)}")
        if chosen.get("by") == Metric.RATE:
            if query.get("games", Games.STRICT) != Games.STRICT:
                raise BadRequest("by=rate is only for games=strict")
            chosen["games"] = Games.STRICT
        page = str(query.get("page", "1"))
        if not re.fullmatch(r"[1-9][0-9]{0,8}", page):
            raise BadRequest("page must be a whole number from 1 to 999999999")
        return cls(choices, chosen, int(page))

    @property
    def suits(self) -> int:
        return int(self.chosen["suits"])

    @property
    def clean(self) -> bool:
        return self.chosen["games"] == "clean"

    @property
    def following(self) -> bool:
        return self.chosen.get("players") == "following"

    @property
    def bots(self) -> bool:
        return self.chosen.get("players") == "bots"

    def narrows(self, name: str) -> bool:
        return self.chosen[name] != self.choices[name][0]

    def query(self, **changes: str) -> str:
        """The query string of the first page, with these changes and without the defaults."""
        defaults = {name: values[0] for name, values in self.choices.items()} | {"page": "1"}
        wanted = {**self.chosen, **changes}
        usual = {pair for pair in defaults.items() if pair[0] not in self.spelled_out}
        return urlencode([pair for pair in wanted.items() if pair not in usual])

    def but(self, **changes: str) -> "Filters":
        return replace(self, chosen={**self.chosen, **changes})

    def ranked_table(self) -> Leaderboard:
        metric, period = Metric(self.chosen["by"]), Period(self.chosen["period"])
        table = ranked_table(self.suits, metric, period, Games(self.chosen["games"]), utc_today())
        return table.among(bots=self.bots)

    def practice_table(self, seed: str) -> Leaderboard:
        """Raises `BadSeed`. A seed that is still secret reads as one that nobody has played."""
        deal = Deal.objects.filter(fingerprint=seeds.fingerprint(seed), suits=self.suits).first()
        deal_pk = deal.pk if deal and not deal.secret else _NO_DEAL
        return practice_table(deal_pk, Metric(self.chosen["by"]), self.clean).among(bots=self.bots)

    def daily_table(self, daily: Daily | None) -> Leaderboard:
        return daily_table(daily.deal_id if daily else _NO_DEAL, self.clean).among(bots=self.bots)

    def read(self, table: Leaderboard, viewer: User | None) -> reading.Page:
        upkeep.catch_up()
        return self.read_as_stored(table, viewer)

    def read_as_stored(self, table: Leaderboard, viewer: User | None) -> reading.Page:
        """For a caller that has just brought the tables up to date."""
        try:
            return reading.read_page(table, self.page, viewer, following=self.following)
        except reading.NoSuchPage:
            raise Http404("the table has no such page") from None


def parse_day(text: str) -> date:
    """A date that has a daily, and has begun somewhere. Raises `Http404`."""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Http404("there is no such day") from None
    if not days.FIRST_DAY <= day <= days.latest_day():
        raise Http404("that day has no daily deal")
    return day
