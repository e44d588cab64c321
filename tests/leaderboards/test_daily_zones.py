"""Each player's own date, and what changing zone cannot gain. It begins at noon UTC on 17 June."""

from datetime import UTC, date, datetime
from importlib import import_module

import pytest
from django.apps import apps

from game.accounts.guests import create_guest, merge
from game.accounts.models import User
from game.dailies import days
from game.dailies.models import Daily, TryZone
from game.leaderboards.tables import daily_table
from game.play import dealing
from game.play.models import Game
from game.privacy.deletion import delete_account
from game.privacy.exporting import export
from tests.leaderboards.daily_player import AUCKLAND, LOS_ANGELES, PARIS, DailyPlayer, lose, win
from tests.leaderboards.history import daily, players_on


@pytest.mark.parametrize(
    ("fields", "day", "deadline"),
    [
        ({}, 17, datetime(2026, 6, 18, 1, tzinfo=UTC)),
        ({"zone": AUCKLAND}, 18, datetime(2026, 6, 18, 13, tzinfo=UTC)),
        ({"zone": LOS_ANGELES}, 17, datetime(2026, 6, 18, 8, tzinfo=UTC)),
        ({"zone": "Asia/Calcutta"}, 17, datetime(2026, 6, 17, 19, 30, tzinfo=UTC)),
    ],
)
def test_the_zone_chooses_the_date_and_when_the_attempt_ends(client, db, fields, day, deadline):
    client.post("/daily/play/", fields)
    attempt = Game.objects.get()
    assert (attempt.deal.daily.day.day, attempt.deadline) == (day, deadline)
    assert client.get("/daily/").context["day"].day == day
    assert client.get("/api/v1/daily/", fields).json()["day"] == f"2026-06-{day}"


@pytest.mark.parametrize("zone", ["Mars/Olympus", "europe/paris", "../UTC", "Europe", "localtime"])
def test_a_bad_zone_is_named_and_starts_nothing(client, db, zone):
    for answer in (
        client.post("/daily/play/", {"zone": zone}),
        client.post("/daily/2026-06-01/practise/", {"zone": zone}),
        client.get("/api/v1/daily/", {"zone": zone}),
    ):
        assert answer.status_code == 400
        assert "zone must be the name of a time zone" in answer.text
    assert not User.objects.exists()


def test_a_browser_in_an_unknown_zone_plays_by_utc(clock, ada):
    me = DailyPlayer(ada, clock, "Etc/Unknown")
    assert me.start(zone="").deal.daily.day == me.page().context["day"] == date(2026, 6, 17)


def test_a_date_has_one_deal_and_one_table_in_every_zone(clock, ada, bob):
    east, west = DailyPlayer(ada, clock, AUCKLAND), DailyPlayer(bob, clock, LOS_ANGELES)
    early = win(east.at(18, 8).start())
    late = lose(west.at(18, 22).start())
    assert early.deal == late.deal
    assert players_on(daily_table(early.deal_id, False)) == [ada, bob]


def test_a_date_opens_nowhere_before_it_has_begun_somewhere(clock, ada):
    me = DailyPlayer(ada, clock, "Pacific/Kiritimati").at(18, 23, 59)
    for path in ("/daily/2026-06-19/", "/api/v1/daily/2026-06-19/"):
        assert me.client.get(path).status_code == 404
    assert me.client.post("/daily/2026-06-19/practise/").status_code == 404
    assert me.at(19, 0).page("2026-06-19").status_code == 200


def test_a_link_from_further_east_shows_the_table_and_waits_for_midnight(clock, ada, bob):
    win(DailyPlayer(ada, clock, AUCKLAND).start())
    me = DailyPlayer(bob, clock, LOS_ANGELES)
    page = me.page("2026-06-18").text
    assert (ada.username in page, "has not begun where you are" in page) == (True, True)
    assert me.catch_up("2026-06-18") is None


def test_changing_zone_gives_no_second_attempt(clock, ada):
    me = DailyPlayer(ada, clock, AUCKLAND)
    attempt = lose(me.start())
    me.move_to(LOS_ANGELES).at(18, 12)
    assert me.start() == attempt
    assert not me.start(again="on").ranked


def test_whoever_has_caught_up_on_a_date_has_no_attempt_at_it_further_west(clock, ada):
    me = DailyPlayer(ada, clock, AUCKLAND)
    scouted = lose(me.catch_up("2026-06-17"))
    assert me.move_to(PARIS).start() == scouted
    win(me.start(again="on"))
    assert players_on(daily_table(scouted.deal_id, False)) == []
    assert me.marks() == {17: "WON"}


@pytest.mark.parametrize("as_guest", [False, True])
def test_going_west_does_not_mend_a_broken_streak(clock, ada, as_guest):
    me = DailyPlayer(ada, clock, AUCKLAND)
    win(me.at(18, 20).start())
    me.at(20, 9).move_to(LOS_ANGELES)
    assert me.streak == 0
    lose(me.catch_up("2026-06-18"))
    hopper = DailyPlayer(create_guest(), clock, LOS_ANGELES) if as_guest else me
    assert lose(hopper.start()).deal.daily.day.day == 19
    win(hopper.start(again="on"))
    if as_guest:
        merge(hopper.player, ada)
    win(me.move_to(AUCKLAND).start())
    assert (me.streak, list(me.marks())) == (1, [18, 19, 20])


def test_going_west_gives_no_more_time_for_a_date_that_was_lost(clock, ada):
    me = DailyPlayer(ada, clock, PARIS)
    lose(me.at(17, 23).start())
    win(me.at(18, 2).move_to(LOS_ANGELES).start(again="on"))
    assert (me.streak, me.marks()) == (0, {17: "WON"})


def test_a_streak_does_not_grow_backwards(clock, ada):
    me = DailyPlayer(ada, clock, AUCKLAND)
    win(me.start())
    win(me.move_to(PARIS).start())
    assert (me.streak, list(me.marks())) == (1, [17, 18])


@pytest.mark.parametrize("zones", [(PARIS, LOS_ANGELES), (LOS_ANGELES, PARIS), (AUCKLAND, PARIS)])
def test_a_traveller_who_plays_every_evening_keeps_their_streak(clock, ada, zones):
    me = DailyPlayer(ada, clock, PARIS)
    for day, zone in enumerate((zones[0], zones[1], zones[1]), 18):
        assert me.move_to(zone).at(day, 21).streak == day - 18
        win(me.start())
    assert me.streak == 3


def test_an_attempt_from_before_zones_keeps_a_streak_going_in_any_zone(clock, ada):
    daily(ada)
    me = DailyPlayer(ada, clock, LOS_ANGELES)
    win(me.at(18, 23).start())
    assert me.streak == 2


def test_a_seed_that_is_already_public_stays_so_and_gives_no_attempt(clock, ada):
    deal = days.daily_for(date(2026, 6, 17), 1).deal
    dealing.reveal(deal, clock.moment)
    me = DailyPlayer(ada, clock, LOS_ANGELES)
    game = win(me.start())
    assert (game.ranked, Daily.objects.get().deal.secret, me.streak) == (False, False, 1)


def test_others_see_a_streak_by_its_players_own_date(client, clock, ada):
    me = DailyPlayer(ada, clock, LOS_ANGELES)
    win(me.start())
    for day, hour, streak in ((18, 23, 1), (19, 0, 0)):
        me.at(day, hour)
        assert client.get(f"/api/v1/players/{ada.username}/").json()["daily_streak"] == streak


def test_the_zone_is_exported_and_erased(clock, ada):
    game = win(DailyPlayer(ada, clock, PARIS).start())
    tries = export(ada)["daily_tries"]
    assert tries == [{"game": game.public_id, "day": date(2026, 6, 17), "zone": PARIS}]
    delete_account(ada)
    assert (Game.objects.count(), TryZone.objects.count()) == (1, 0)


def test_the_upgrade_keeps_a_secret_deal_for_the_last_zone_and_a_public_one_public(db):
    for day in (date(2026, 6, 16), date(2026, 6, 17)):
        dealing.reveal(days.daily_for(day, 1).deal, days.end_of(day, UTC))
    import_module("game.dailies.migrations.0002_time_zones").wait_for_every_zone(apps, None)
    assert [daily.deal.revealed_at for daily in Daily.objects.order_by("day")] == [
        datetime(2026, 6, 17, tzinfo=UTC),
        datetime(2026, 6, 18, 12, tzinfo=UTC),
    ]
