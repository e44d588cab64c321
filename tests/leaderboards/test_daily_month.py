"""Months of dailies, on a clock that the tests move."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from game.dailies import attempts, days
from game.dailies.trophies import Trophy
from game.leaderboards.tables import daily_table
from tests.leaderboards.daily_player import AUCKLAND, LOS_ANGELES, PARIS, DailyPlayer, lose, win
from tests.leaderboards.history import players_on

# Each month has 30 or 31 days, and the clocks change early on the Sunday given.
CLOCK_CHANGES = [
    (AUCKLAND, date(2026, 9, 27)),
    (AUCKLAND, date(2027, 4, 4)),
    (PARIS, date(2026, 10, 25)),
    (PARIS, date(2027, 3, 28)),
    (LOS_ANGELES, date(2026, 11, 1)),
    (LOS_ANGELES, date(2027, 3, 14)),
]
MISSED, WON_AT_SECOND_TRY, LOST, WON_IN_OVERTIME = 8, 10, 18, 20


@pytest.mark.parametrize(("zone", "change"), CLOCK_CHANGES)
def test_a_month_of_play_across_a_change_of_the_clocks(clock, ada, zone, change):
    """Ada plays within minutes of midnight, early on odd dates and late on even ones."""
    first = change.replace(day=1)
    length = Trophy(first, 0).days
    clock.moment = datetime(first.year, first.month, 1, tzinfo=UTC) - timedelta(days=2)
    me = DailyPlayer(ada, clock, zone)
    win(me.at(first - timedelta(days=1), 23, 55).start())
    marks, streak = {}, 1

    for number in range(1, length + 1):
        day = first.replace(day=number)
        me.at(day, *((0, 25) if number % 2 else (23, 55)))
        page = me.page().context
        assert (page["day"], page["dailies"].streak) == (day, streak)
        if number == MISSED:
            streak = 0
            continue
        attempt = me.start()
        assert (attempt.deal.daily.day, attempt.ranked) == (day, True)
        if number == LOST:
            lose(attempt)
            marks[number], streak = "TRIED", 0
            continue
        marks[number], streak = "WON_FIRST_TIME", streak + 1
        if number == WON_AT_SECOND_TRY:
            lose(attempt)
            attempt, marks[number] = me.start(again="on"), "WON"
        if number == WON_IN_OVERTIME:
            clock.advance(minutes=20)
        win(attempt)
        won = sum(mark != "TRIED" for mark in marks.values())
        metal = "silver" if 3 * won >= 2 * length else "bronze" if 3 * won >= length else None
        assert me.page(day).context["month"].trophy.metal == metal

    assert me.marks(first) == marks
    assert me.streak == streak == length - LOST
    assert me.page(first).context["dailies"].best_streak == max(LOST - MISSED - 1, length - LOST)

    clock.advance(days=3)
    for number in (MISSED, LOST):
        assert me.page(first).context["month"].trophy.metal == "silver"
        win(me.catch_up(first.replace(day=number)))
        marks[number] = "WON"
    page = me.page(first)
    assert (me.marks(first), page.context["month"].trophy.metal, me.streak) == (marks, "gold", 0)
    assert page.context["dailies"].best_streak == max(LOST - MISSED - 1, length - LOST)
    assert f"Gold trophy for {first:%B %Y}" in me.client.get(ada.get_absolute_url()).text
    for number, listed in ((change.day, [ada]), (MISSED, []), (LOST, [ada])):
        deal = days.find(first.replace(day=number), 1).deal
        assert players_on(daily_table(deal.pk, False)) == listed


@pytest.mark.parametrize(("zone", "change"), CLOCK_CHANGES)
def test_the_day_on_which_the_clocks_change_is_an_hour_longer_or_shorter(clock, ada, zone, change):
    me = DailyPlayer(ada, clock, zone)
    me.at(change, 0)
    attempt = attempts.attempt_today(ada, 1, ZoneInfo(zone))
    hours = round((attempt.deadline - days.OVERTIME - attempt.started_at) / timedelta(hours=1))
    summer_begins = change.month == (9 if zone == AUCKLAND else 3)
    assert hours == (23 if summer_begins else 25)


@pytest.mark.parametrize(
    ("month", "goals"),
    [
        (date(2026, 2, 1), (10, 19, 28)),
        (date(2028, 2, 1), (10, 20, 29)),
        (date(2026, 6, 1), (10, 20, 30)),
        (date(2026, 7, 1), (11, 21, 31)),
    ],
)
def test_a_trophy_takes_a_third_two_thirds_or_all_of_its_month(month, goals):
    metals = (None, "bronze", "silver", "gold")
    for before, metal, goal in zip(metals, metals[1:], goals, strict=False):
        short = Trophy(month, goal - 1)
        assert (short.metal, short.next_metal, short.missing) == (before, metal, 1)
        assert Trophy(month, goal).metal == metal
