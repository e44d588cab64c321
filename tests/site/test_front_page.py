"""What the front page shows, and that a visit spends nothing."""

import json
import re
from datetime import date

import pytest

from game.accounts.guests import create_guest
from game.accounts.models import User
from game.accounts.zones import UTC_ZONE, ZONE_COOKIE
from game.dailies import attempts
from game.engine.records import read_record
from game.play.models import Deal
from game.races import showcase
from tests.leaderboards.daily_player import AUCKLAND, win
from tests.leaderboards.history import daily, finished
from tests.races.staging import STOP, finished_race
from tests.site.test_page_costs import browser_of
from tools.harness.players import account, game_in, play, room, running_race, solo_game
from tools.harness.winning import ACTIONS

pytestmark = pytest.mark.django_db


def caption(page):
    return page.split('id="showcase-caption"')[1].split("</div>")[0]


def replay_on(client, path="/"):
    shown = caption(client.get(path).text)
    assert ">Replay<" in shown
    return shown, client.get(re.search(r'data-recording="(.*?)"', shown)[1]).json()


def won_race(winner, **terms):
    loser = account()
    race = running_race(winner, loser, **terms)
    play(game_in(race, loser), [STOP])
    play(game_in(race, winner), ACTIONS)
    return race


def rows(player):
    page = browser_of(player).get("/").text.split('id="for-you"')[1].split("</section>")[0]
    return [re.sub("<.*?>", "", title) for title in re.findall("<strong>(.*?)</strong>", page)]


@pytest.mark.parametrize("path", ["/", "/watch/"])
def test_a_new_site_replays_a_labelled_bots_win_and_spends_nothing(client, path):
    shown, recording = replay_on(client, path)
    *_, end = read_record(showcase.BOT_GAME.read_bytes()).replay()
    assert "Vortex (bot)" in shown
    assert end.board.won
    assert len(recording["actions"]) == end.moves
    assert (User.objects.count(), Deal.objects.count()) == (0, 0)


def test_only_a_public_race_that_was_won_is_replayed(client):
    ann = account("ann")
    won_race(ann, public=True)
    won_race(account())
    finished_race(account(), account(), public=True)
    shown, recording = replay_on(client)
    assert ann.username in shown
    assert [action for _, action in recording["actions"]] == [list(one) for one in ACTIONS]


def test_a_banned_winner_is_not_on_show():
    ann = account()
    won_race(ann, public=True)
    User.objects.filter(pk=ann.pk).update(is_active=False)
    assert showcase.showcase().winner is None


def test_a_live_public_race_comes_before_any_replay(client):
    won_race(account(), public=True)
    running_race(account(), account())
    room(account(), public=True, days=1)
    assert "data-race" not in caption(client.get("/").text)
    live = running_race(account(), account(), public=True)
    assert f'data-race="{live.code}"' in caption(client.get("/").text)


def test_what_waits_for_a_player_comes_in_order_under_one_main_button():
    ann, bob = account(), account()
    always = rows(ann)
    assert always[:2] == ["New to Spider?", "A short puzzle"]
    room(bob, ann, days=3)
    browser_of(ann).post("/clubs/", {"name": "Cousins"})
    assert rows(ann) == [bob.username, "Cousins", *always]
    assert browser_of(ann).get("/").text.split("</main>")[0].count("button primary") == 1


def own_game(player):
    """The heading, the address that the button leads to, and the board, if it is shown."""
    shown = browser_of(player).get("/").text.split('id="your-game"')[1].split("</section>")[0]
    board = re.search('id="your-board".*?>(.*?)</script>', shown)
    heading, address = (re.search(one, shown)[1] for one in ("<h1>(.*?)</h1>", 'href="(.*?)"'))
    return heading, address, board and json.loads(board[1])


@pytest.mark.parametrize("newcomer", [account, create_guest])
def test_only_a_first_visitor_gets_the_pitch(client, newcomer):
    for words in ("no adverts and no account", 'id="showcase"'):
        assert words in client.get("/").text
        assert words not in browser_of(newcomer()).get("/").text


def test_the_rules_are_offered_until_a_game_has_been_played(client):
    assert "New to Spider?" in client.get("/").text
    play(solo_game(guest := create_guest()), [STOP])
    assert "New to Spider?" in rows(guest)
    finished(guest, won=False)
    assert "New to Spider?" not in rows(guest)


def test_a_beginner_is_led_to_a_short_puzzle_and_others_to_the_days():
    ann, bob = account(), account()
    finished(ann, suits=1)
    finished(bob, suits=2)
    for player, address in ((None, "/puzzles/"), (ann, "/puzzles/"), (bob, "/puzzles/daily/")):
        page = browser_of(player).get("/").text.split('id="for-you"')[1]
        assert re.findall('href="(/puzzles/.*?)"', page) == [address]


def test_it_opens_on_the_players_game_as_it_stands_and_covers_a_paused_one():
    game = solo_game(guest := create_guest())
    assert own_game(guest) == ("Fancy a game?", "/play/", None)
    for action in ACTIONS[:2]:
        board = play(game, [action]).cards.board
        heading, address, shown = own_game(guest)
        assert (heading, address) == ("Your game", "/play/")
        assert shown["columns"] == [list(column) for column in board.columns]
        assert {card for card, face in enumerate(shown["faces"]) if face} == set(board.face_up())
    play(game, [["pause"]])
    assert own_game(guest) == ("Your game", "/play/", None)


def test_a_daily_that_can_still_count_comes_before_the_solo_game(clock):
    play(solo_game(ann := account()), ACTIONS[:1])
    attempt = attempts.attempt_today(ann, 1)
    assert own_game(ann)[:2] == ("Daily deal", attempt.get_absolute_url())
    clock.moment = attempt.deadline
    assert own_game(ann)[:2] == ("Your game", "/play/")


def test_it_opens_on_a_past_daily_unless_a_solo_game_was_begun_since(clock):
    play(solo_game(ann := account()), ACTIONS[:1])
    catching_up = attempts.later_try(ann, date(2026, 6, 2), 1, UTC_ZONE)
    play(catching_up, [["deal"]])
    assert own_game(ann)[:2] == ("Daily deal", catching_up.get_absolute_url())
    assert "2 June 2026 · 1 move" in browser_of(ann).get("/").text
    play(solo := solo_game(ann), ACTIONS[:1])
    assert own_game(ann)[:2] == ("Your game", "/play/")
    for game in (solo, catching_up):
        play(game, [STOP])
    assert own_game(ann)[0] == "Fancy a game?"


def test_it_shows_the_streak_and_the_month(clock):
    ann = account()
    for days_ago in (5, 2, 1):
        daily(ann, days_ago)
    month = browser_of(ann).get("/").text.split('id="your-month"')[1].split("</section>")[0]
    assert all(words in month for words in ("2 days in a row", "3 days won", "7 more for bronze"))
    assert (month.count("<span class="), month.count("won_first_time")) == (30, 3)


def test_todays_deal_says_how_far_the_player_is(clock):
    ann = account()
    attempt = attempts.attempt_today(ann, 2)
    assert "Your game is under way" in browser_of(ann).get("/").text
    play(attempt, [STOP])
    page = browser_of(ann).get("/").text
    assert ("You can try again" in page, "/daily/?suits=2" in page) == (True, True)
    win(attempts.attempt_today(ann, 1))
    browser = browser_of(ann)
    assert "Won. A new one" in browser.get("/").text
    browser.cookies[ZONE_COOKIE] = AUCKLAND
    assert "Ready when you are" in browser.get("/").text


@pytest.mark.parametrize("path", ["/", "/races/", "/watch/"])
def test_an_empty_list_is_left_out(client, path):
    headings = set(re.findall("<h2>(.*?)</h2>", client.get(path).text))
    assert not headings & {"Your races", "Open rooms", "Live races", "Latest races"}


def test_the_main_menu_has_six_entries_of_which_one_holds_the_players_own(db):
    for player in (account(), None):
        menu = browser_of(player).get("/").text.split('aria-label="Site">')[1].split("</nav>")[0]
        places, own = menu.split("<details")
        assert places.count("<a ") == 5
        assert f'href="{player.get_absolute_url() if player else "/stats/"}"' in own
        assert "<a " not in own.split("</details>")[1]
