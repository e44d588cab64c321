from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from game.accounts.guests import create_guest, merge
from game.dailies import attempts, days, par
from game.dailies.models import Daily
from game.leaderboards import upkeep
from game.leaderboards.tables import daily_table, utc_today
from game.play import access, log
from game.play.models import Deal, Game
from game.races import lifecycle, lobby
from game.races.terms import Terms
from tests.accounts.visitors import member, sign_in, sign_up
from tests.leaderboards.daily_player import DailyPlayer, win
from tests.leaderboards.history import daily, players_on, rows, table, void
from tools.harness import winning
from tools.harness.players import account, play


def todays_players(clean=False):
    return players_on(daily_table(days.daily_for(utc_today(), 1).deal_id, clean))


def test_each_day_and_number_of_suits_has_one_deal_secret_until_the_last_midnight(clock, ada, bob):
    deal = attempts.attempt_today(ada, 1).deal
    assert attempts.attempt_today(bob, 1).deal == deal
    assert attempts.attempt_today(bob, 2).deal.suits == 2
    for player in (ada, bob):
        play(attempts.attempt_today(player, 1), [["stop"]])
    clock.advance(hours=23, minutes=59)
    deal.refresh_from_db()
    assert deal.secret
    clock.advance(minutes=1)
    assert not deal.secret
    assert attempts.attempt_today(ada, 1).deal != deal


def test_a_visitor_gets_one_attempt_even_after_finishing_it(client, db):
    first = client.post("/daily/play/", {"suits": 2}).url
    assert "Back to my game" in client.get("/daily/?suits=2").text
    play(Game.objects.get(), [["stop"]])
    assert client.post("/daily/play/", {"suits": 2}).url == first
    assert Game.objects.get().get_absolute_url() == first


def test_looking_at_the_pages_deals_nothing(client, db):
    assert client.get("/daily/").status_code == client.get("/daily/2026-01-05/").status_code == 200
    assert client.get("/daily/play/").status_code == 405
    assert not Daily.objects.exists()


def test_a_daily_win_counts_on_the_daily_table_alone(ada):
    game = attempts.attempt_today(ada, 1)
    winning.rig(game.deal)
    play(game, winning.ACTIONS)
    assert todays_players() == [ada]
    assert players_on(table()) == players_on(table("streak")) == []


def test_winners_come_first_by_time_and_then_the_others_by_runs(ada, bob, cy, client):
    fourth = account()
    daily(fourth, won=False, runs=1, time_ms=1)
    daily(cy, won=False, runs=7)
    daily(bob, time_ms=80_000_000)
    daily(ada, time_ms=100, assisted=True)
    assert todays_players() == [ada, bob, cy, fourth]
    assert todays_players(clean=True) == [bob, cy, fourth]
    assert client.get("/daily/").text.count('class="medal ') == 2


@pytest.mark.parametrize("noticed_by", ["sweep", "page"])
def test_an_attempt_left_unfinished_ends_an_hour_after_its_day(client, clock, ada, noticed_by):
    game = attempts.attempt_today(ada, 1)
    play(game, [["deal"]])
    clock.advance(hours=14)
    attempts.end_overdue() if noticed_by == "sweep" else client.get("/daily/")
    game.refresh_from_db()
    assert (game.outcome, game.ended_at) == ("timed_out", datetime(2026, 6, 18, 1, tzinfo=UTC))
    assert ada.username in client.get("/daily/2026-06-17/").text
    client.force_login(ada)
    assert "Time ran out" in client.get(f"/games/{game.public_id}/result/").text


def late_attempt(clock, player, hours_behind=0):
    """Begun at 23:50 in a zone so far behind UTC, where it is now 00:20."""
    clock.advance(hours=11 + hours_behind, minutes=50)
    attempt = attempts.attempt_today(player, 1, ZoneInfo(f"Etc/GMT+{hours_behind}"))
    winning.rig(attempt.deal)
    clock.advance(minutes=30)
    return attempt


def test_an_attempt_goes_on_past_midnight_and_counts_for_the_day_it_began(client, clock, ada):
    attempt = late_attempt(clock, ada)
    client.force_login(ada)
    assert attempt.get_absolute_url() in client.get("/daily/").text
    play(attempt, winning.ACTIONS)
    assert players_on(daily_table(attempt.deal_id, False)) == [ada]
    assert todays_players() == []


def test_a_race_on_a_past_daily_does_not_make_it_secret_again(clock, ada, bob):
    deal = late_attempt(clock, ada, 12).deal
    clock.advance(hours=1)
    race = lifecycle.arrange(bob, Terms(suits=1), deal, rivals=[ada.pk])
    lobby.start(race.pk, bob.pk)
    attempts.end_overdue()
    deal.refresh_from_db()
    assert not deal.secret


def test_the_deal_stays_secret_until_the_last_late_attempt_has_ended(client, clock, ada, bob):
    early = attempts.attempt_today(bob, 1)
    play(early, [["deal"], ["stop"]])
    attempt = late_attempt(clock, ada, 12)

    def known():
        api = client.get("/api/v1/daily/2026-06-17/").json()
        return [
            api["seed"] is not None,
            api["rows"][0]["game"]["id"] is not None,
            early.public_id in client.get("/daily/2026-06-17/").text,
            client.get(f"/games/{early.public_id}/replay.json").status_code == 200,
            client.post(f"/games/{early.public_id}/restart/").status_code == 302,
        ]

    assert not any(known())
    play(attempt, [["stop"]])
    assert all(known())


def test_a_late_win_keeps_the_streak_even_if_the_next_day_was_won_first(client, clock, ada):
    daily(ada, 1)
    attempt = late_attempt(clock, ada)
    daily(ada)
    client.force_login(ada)
    assert client.get("/daily/").context["dailies"].streak == 1
    play(attempt, winning.ACTIONS)
    assert client.get("/daily/").context["dailies"].streak == 3


def test_a_voided_attempt_shows_as_won_nowhere(client, ada):
    game = daily(ada)
    void(game)
    client.force_login(ada)
    page = client.get("/daily/")
    assert page.context["dailies"].days_won == []
    assert (page.context["dailies"].streak, page.context["to_share"]) == (0, None)
    result = client.get(f"/games/{game.public_id}/result/").text
    assert (">Voided<" in result, ">Won<" in result) == (True, False)


def test_the_streak_counts_days_won_in_a_row_with_any_suits(client, clock, ada):
    def streaks():
        context = client.get("/daily/").context
        return context["dailies"].streak, context["dailies"].best_streak

    client.force_login(ada)
    for days_ago, suits in ((6, 1), (5, 2), (5, 1), (4, 1), (2, 4), (1, 1)):
        daily(ada, days_ago, suits)
    daily(ada, 3, won=False)
    assert streaks() == (2, 3)
    clock.advance(days=1)
    assert streaks() == (0, 3)


@pytest.mark.parametrize("as_guest", [True, False])
def test_finishing_an_attempt_opens_nobody_elses_until_the_table_closes(
    client, clock, ada, bob, cy, as_guest
):
    cy.preferences = {"list_solo_games": True}
    cy.save()
    done, going = attempts.attempt_today(ada, 1), attempts.attempt_today(cy, 1)
    play(done, [["deal"], ["stop"]])
    par.store(done.deal.daily, log.entries_of(done))
    bots = Game.objects.exclude(bot="").get()
    if not as_guest:
        client.force_login(bob)
    client.post("/daily/play/", {"suits": 1})
    own = Game.objects.latest("pk")
    play(own, [["deal"], ["stop"]])

    def statuses(game):
        ends = ("", "result/", "replay/", "replay.json", "record.json", "coach/", "ghost/")
        return {client.get(f"/games/{game.public_id}/{end}").status_code for end in ends}

    pages = ("/daily/", f"/games/{own.public_id}/result/", ada.get_absolute_url(), "/api/v1/daily/")
    shown = "".join(client.get(address).text for address in pages)
    assert ada.username in shown
    assert done.deal.seed not in shown
    for game in (done, going, bots):
        assert game.public_id not in shown
        assert statuses(game) <= {403, 404}
        assert not access.may_watch(game, own.player_id)
    assert client.get(f"/games/{own.public_id}/replay.json").status_code == 200

    clock.advance(days=1)
    for game in (done, bots):
        assert game.public_id in client.get("/daily/2026-06-17/").text
        assert client.get(f"/games/{game.public_id}/replay.json").status_code == 200


def test_the_calendar_marks_my_attempts_and_opens_no_future_day(client, ada):
    daily(ada, 1)
    daily(ada, 2, won=False)
    daily(ada, 3, suits=2)
    client.force_login(ada)
    month = client.get("/daily/").context["month"]
    cells = [cell for week in month.weeks for cell in week if cell]
    marked = [(cell.day.day, cell.mark.name, cell.suits) for cell in cells if cell.mark]
    assert marked == [(14, "WON_FIRST_TIME", 2), (15, "TRIED", 1), (16, "WON_FIRST_TIME", 1)]
    assert [cell.day.day for cell in cells if cell.open] == list(range(1, 18))
    assert (month.earlier, month.later) == (date(2026, 5, 31), None)


def test_a_guests_tries_follow_them_but_never_make_a_second_attempt(clock, ada):
    own, guest = attempts.attempt_today(ada, 1), create_guest()
    win(attempts.attempt_today(guest, 1))
    later = attempts.attempt_today(guest, 1, again=True)
    merge(guest, ada)
    assert set(ada.games.filter(ended_at=None)) == {own, later}
    assert list(ada.games.filter(ranked=True)) == [own]
    assert (DailyPlayer(ada, clock, "UTC").marks(), todays_players()) == ({17: "WON"}, [])


def test_the_page_speaks_of_the_attempt_on_the_table_and_not_of_a_guests_before_it(clock, ada):
    play(attempts.attempt_today(guest := create_guest(), 1), [["stop"]])
    own = win(attempts.attempt_today(ada, 1))
    merge(guest, ada)
    page = DailyPlayer(ada, clock, "UTC").page()
    assert (page.context["attempt"], todays_players()) == (own, [ada])
    assert "You began this attempt as a guest" not in page.text


def begin_as_guest(client):
    client.post("/daily/play/", {"suits": 1})
    attempt = Game.objects.latest("pk")
    winning.rig(attempt.deal)
    return attempt


@pytest.mark.parametrize("moves_as_guest", [5, len(winning.ACTIONS)])
def test_a_guests_attempt_follows_a_sign_in_for_the_calendar_alone(client, db, moves_as_guest):
    attempt = begin_as_guest(client)
    play(attempt, winning.ACTIONS[:moves_as_guest])
    zoe = member("zoe")
    sign_in(client, "zoe")
    play(attempt, winning.ACTIONS[moves_as_guest:])
    page = client.get("/daily/")
    assert page.context["dailies"].days_won == [date(2026, 6, 17)]
    assert (page.context["dailies"].streak, page.context["page"].own) == (1, None)
    assert "You began this attempt as a guest" in page.text
    assert attempts.attempt_today(zoe, 1) == attempt
    upkeep.rebuild()
    assert todays_players() == todays_players(clean=True) == []


@pytest.mark.parametrize("moves_as_guest", [5, len(winning.ACTIONS)])
def test_a_guest_who_signs_up_takes_their_place_on_the_table(client, db, moves_as_guest):
    attempt = begin_as_guest(client)
    play(attempt, winning.ACTIONS[:moves_as_guest])
    sign_up(client, "zoe")
    play(attempt, winning.ACTIONS[moves_as_guest:])
    assert [player.username for player in todays_players()] == ["zoe"]


@pytest.mark.parametrize("other_guest_tried", [True, False])
def test_of_two_guests_who_merge_only_the_first_attempt_can_reach_the_table(
    client, clock, db, other_guest_tried
):
    other = create_guest()
    first = attempts.attempt_today(other, 1 if other_guest_tried else 2)
    play(first, [["deal"], ["stop"]])
    clock.advance(minutes=5)
    attempt = begin_as_guest(client)
    play(attempt, winning.ACTIONS)
    merge(other, attempt.player)
    sign_up(client, "zoe")
    [row] = rows(daily_table(attempt.deal_id, False))
    assert (row.player.username, row.game) == ("zoe", first if other_guest_tried else attempt)


def test_two_requests_that_both_found_no_daily_get_the_same_deal(db, monkeypatch):
    today = days.FIRST_DAY
    first = days.daily_for(today, 1)
    monkeypatch.setattr(days, "find", lambda day, suits: None)
    assert (days.daily_for(today, 1), Deal.objects.count()) == (first, 1)
