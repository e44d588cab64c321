"""The requests that the leaderboards benchmark times, each as its least lucky visitor."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from itertools import product
from typing import NamedTuple

from django.core.exceptions import BadRequest
from django.db.models import Count

from benchmarks.leaderboards_population import POPULAR_SEED
from game.accounts.models import User
from game.dailies import days
from game.leaderboards import reading
from game.leaderboards.filters import DAILY, PRACTICE, RANKED, Choices, Filters
from game.leaderboards.tables import Leaderboard, utc_today
from game.play.models import Game
from game.races.models import Race
from game.social.models import Follow
from tools.harness.sessions import open_session

FOLLOWED = 200


class Visit(NamedTuple):
    path: str
    session: str | None


def visits() -> dict[str, Visit]:
    """By a name that is the same at every size."""
    accounts = Game.objects.filter(player__is_guest=False).values_list("player")
    keenest = [pk for pk, _ in accounts.annotate(n=Count("pk")).order_by("-n")[: FOLLOWED + 1]]
    first, second = (User.objects.get(pk=pk) for pk in keenest[:2])
    Follow.objects.bulk_create(Follow(follower=first, followed_id=pk) for pk in keenest[1:])
    fan = open_session(first)

    found = {}
    for path, filters, table in _tables():
        name = f"{path}{filters.query()}"
        last = reading.read_page(table, 1, None).pages
        # The further down a player is, the more rows there are to count for their rank.
        found[f"{name} (first page)"] = Visit(name, _last_on(table, last))
        if last > 1:
            deep = Visit(f"{path}{filters.query(page=str(last))}", _last_on(table, last - 1))
            found[f"{name} (last page)"] = deep
        if filters.suits == 1:
            found[f"{name} (following)"] = Visit(f"{path}{filters.query(players='following')}", fan)

    oldest = first.games.order_by("started_at").values_list("public_id", flat=True)[25]
    race = Race.objects.filter(rated=True).latest("pk")
    return found | {
        "the keenest player's profile": Visit(f"/players/{first}/", fan),
        "that profile, seen by the next keenest": Visit(f"/players/{first}/", open_session(second)),
        "their oldest games": Visit(f"/players/{first}/games/?before={oldest}", fan),
        "their profile in the API": Visit(f"/api/v1/players/{first}/", None),
        "a table in the API": Visit(f"/api/v1/leaderboards/?player={first}", None),
        "a race in the API": Visit(f"/api/v1/races/{race.code}/", None),
    }


def _tables() -> Iterator[tuple[str, Filters, Leaderboard]]:
    today = utc_today()
    for filters in _every(RANKED):
        if not (filters.narrows("games") and filters.chosen["by"] == "rating"):
            named = replace(filters, spelled_out=("games",))
            yield "/leaderboards/?", named, filters.ranked_table()
    for filters in _every(PRACTICE):
        path = f"/leaderboards/seed/?seed={POPULAR_SEED}&"
        yield path, filters, filters.practice_table(POPULAR_SEED)
    for filters, day in product(_every(DAILY), (today, today - timedelta(days=1))):
        yield f"/daily/{day}/?", filters, filters.daily_table(days.find(day, filters.suits))


def _every(choices: Choices) -> Iterator[Filters]:
    varied = {name: values for name, values in choices.items() if name != "players"}
    for values in product(*varied.values()):
        with suppress(BadRequest):  # the win rate is for strict games only
            yield Filters.parse(dict(zip(varied, values, strict=True)), choices)


def _last_on(table: Leaderboard, page: int) -> str | None:
    rows = reading.read_page(table, page, None).rows
    return open_session(rows[-1].player) if rows else None
