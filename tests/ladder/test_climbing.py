import json
import re
from itertools import islice

import pytest
from django.test import Client
from django_tasks_db.models import DBTaskResult

from game.accounts.guests import create_guest
from game.accounts.models import User
from game.ladder import book, fresh_deals, progress, racing
from game.ladder.models import SpareDeal
from game.ladder.rungs import TIME_LIMIT
from game.play import dealing, starting
from game.play.cast import BOTS, CAST
from game.play.models import Deal, Game
from game.privacy.deletion import delete_account
from game.privacy.exporting import export
from game.races.formats.ghost import GhostRace
from game.races.lifecycle import COUNTDOWN, sweep
from game.races.models import Race
from spider_site.pruning import GRACE, prune
from tests.accounts.visitors import member, sign_in
from tests.analysis.work import run_tasks
from tests.ladder.climbing import beat, finish, lose_to
from tools.harness.players import account, let_time_pass
from tools.harness.sessions import open_session

pytestmark = pytest.mark.django_db

FIRST, SECOND, *_, TOP = CAST
RACE_PIXEL = "/ladder/pixel/race/"


@pytest.fixture
def guest(client):
    player = create_guest()
    client.cookies["sessionid"] = open_session(player)
    return player


def next_rung(player):
    return progress.next_of(progress.steps_of(player)).bot


def room_page(client, race):
    page = client.get(race.get_absolute_url()).text
    return json.loads(re.search(r'<script id="room-page"[^>]*>(.*?)</script>', page)[1])


def beat_all_below_the_top(player):
    for bot in CAST[:-1]:
        beat(player, bot)


def test_one_click_starts_a_race_on_a_new_site_with_no_worker(client):
    assert "Next bot: Pixel" in client.get("/").text
    assert not User.objects.exists()
    answer = client.post(RACE_PIXEL)
    race = Race.objects.get()
    assert answer.url == race.get_absolute_url()
    assert (race.phase, race.ranked, race.time_limit) == ("countdown", False, TIME_LIMIT)
    assert not DBTaskResult.objects.exists()
    opened = room_page(client, race)
    bot = opened["room"]["seats"][1]
    assert bot["player"] == {"name": "easy", "kind": "bot", "nickname": "Pixel"}
    assert bot["game"] is None
    assert race.deal.seed not in json.dumps(opened)


def test_a_second_click_leads_to_the_same_race(client, guest):
    assert client.post(RACE_PIXEL).url == client.post(RACE_PIXEL).url
    assert Game.objects.count() == 2
    assert "Resume" in client.get("/ladder/").text


def test_a_win_opens_the_next_rung_and_a_loss_does_not(guest):
    lose_to(guest)
    assert next_rung(guest) == FIRST
    beat(guest)
    assert next_rung(guest) == SECOND
    lose_to(guest, FIRST)
    assert [(step.races, step.wins, step.open) for step in progress.steps_of(guest)[:3]] == [
        (3, 1, True),
        (0, 0, True),
        (0, 0, False),
    ]
    assert next_rung(account()) == FIRST


@pytest.mark.parametrize(
    ("start", "suits", "then"), [("radar", 2, "sphinx"), ("titan", 4, "arachne")]
)
def test_the_ladder_can_be_started_at_more_suits(client, guest, start, suits, then):
    assert (
        f"Beat {BOTS[start].name} first." in client.post(f"/ladder/{then}/race/", follow=True).text
    )
    assert lose_to(guest, BOTS[start]).deal.suits == suits
    assert next_rung(guest) == BOTS[start]
    beat(guest, BOTS[start])
    assert next_rung(guest) == BOTS[then]
    assert [step.bot for step in progress.steps_of(guest) if step.open][:2] == [FIRST, SECOND]


def test_the_next_bot_follows_a_player_who_goes_back_to_fewer_suits(guest):
    lose_to(guest, BOTS["titan"])
    beat(guest, FIRST)
    assert next_rung(guest) == SECOND


def test_after_the_top_come_the_bots_that_were_skipped(guest):
    for bot in CAST[-3:]:
        beat(guest, bot)
    assert next_rung(guest) == FIRST


def test_a_race_that_is_left_is_lost_at_its_limit(guest):
    race = racing.race_against(guest, FIRST)
    let_time_pass(race, COUNTDOWN + TIME_LIMIT)
    sweep()
    assert progress.steps_of(guest)[0][1:4] == (1, 0, None)


def test_beating_the_bots_ghost_afterwards_is_no_step_up(client, guest):
    ghost = lose_to(guest).seats.get(player=None).ghost
    rerun = finish(GhostRace.against(guest, ghost), guest, win=True)
    assert rerun.seats.get(player=guest).won
    assert next_rung(guest) == FIRST
    assert room_page(client, rerun)["next_races"] is None


def test_a_rung_that_is_closed_or_unknown_is_refused(client, guest):
    assert "Beat Pixel first." in client.post("/ladder/domino/race/", follow=True).text
    assert client.post("/ladder/nobody/race/").status_code == 404
    assert not Deal.objects.exists()


def test_the_results_offer_the_next_bot_or_another_try(client, guest):
    offers = room_page(client, racing.race_against(guest, FIRST))["next_races"]
    assert {case: (button["label"], button["action"]) for case, button in offers.items()} == {
        "after_win": ("Next bot: Domino", "/ladder/domino/race/"),
        "otherwise": ("Try again", RACE_PIXEL),
    }


def test_the_top_bot_can_be_raced_again(client, guest):
    beat_all_below_the_top(guest)
    race = beat(guest, TOP)
    assert (race.deal.suits, next_rung(guest)) == (4, TOP)
    assert (
        room_page(client, race)["next_races"]["after_win"]["action"] == f"/ladder/{TOP.slug}/race/"
    )
    assert "You have beaten every bot" in client.get("/").text


def test_progress_follows_a_guest_into_an_account_and_its_export(client, guest):
    player = member("Zoé")
    lose_to(player)
    beat(guest)
    sign_in(client, "Zoé")
    assert next_rung(player) == SECOND
    assert export(player)["ladder"] == [{"bot": "Pixel", "races": 2, "wins": 1}]


def test_a_deleted_accounts_races_stay_under_no_name():
    player = account()
    won, running = beat(player), racing.race_against(player, SECOND)
    delete_account(player)
    for race in (won, running):
        room = room_page(Client(), race)["room"]
        assert room["race"]["phase"] == "finished"
        assert [seat["player"]["kind"] for seat in room["seats"]] == ["deleted", "bot"]


def test_pruning_keeps_a_guests_progress(clock):
    player = create_guest()
    beat(player)
    clock.advance(days=GRACE.days + 1)
    User.objects.update(date_joined=clock.moment - 2 * GRACE)
    prune()
    assert next_rung(player) == SECOND
    assert Game.objects.count() == 2


@pytest.fixture
def short_book(monkeypatch):
    deals = dict(islice(book.shipped(1).items(), 3))
    monkeypatch.setattr(book, "shipped", lambda suits: deals)
    monkeypatch.setattr(fresh_deals, "RESERVE", 1)
    return list(deals)


def test_no_deal_comes_twice_wherever_it_was_played(guest, short_book):
    starting.start_practice(guest, dealing.typed_deal(short_book[0], 1))
    assert {lose_to(guest).deal.seed for _ in range(2)} == set(short_book[1:])


def test_the_worker_keeps_ahead_of_a_player_who_uses_up_the_book(guest, short_book):
    seeds = set()
    for _ in range(6):
        seeds.add(lose_to(guest).deal.seed)
        run_tasks()
    assert len(seeds) == 6
    assert [set(spare.runs) for spare in SpareDeal.objects.all()] == [{"easy", "medium"}] * 4


def test_past_the_book_with_no_worker_the_oldest_deal_returns_with_a_word(
    client, guest, short_book
):
    first, *_ = (lose_to(guest) for _ in short_book)
    assert "played this one before" in client.post(RACE_PIXEL, follow=True).text
    assert Race.objects.latest("pk").deal == first.deal
