"""What a game's result tells its player."""

import re

import pytest

from game.play import starting
from game.statistics.news import news_of
from tests.leaderboards.daily_player import PARIS, DailyPlayer, lose, win
from tests.leaderboards.history import daily, finished, void
from tools.harness import winning
from tools.harness.players import play, solo_game


def news(game):
    game.refresh_from_db()
    return [(one.title, one.detail) for one in news_of(game, game.player)]


def lost(player):
    return finished(player, won=False)


def test_a_win_says_what_it_brought_and_an_ordinary_one_says_nothing(client, guest):
    first = finished(guest, time_ms=299_000)
    lost(guest)
    ordinary = finished(guest, time_ms=299_000)
    lost(guest)
    better = finished(guest, time_ms=200_000, moves=119)
    assert news(first) == [("3 achievements", "First win · Unaided · Quick hands")]
    assert news(ordinary) == []
    assert news(better) == [
        ("Achievement: Straight there", "Win in under 120 moves."),
        ("New best time", "Your best was 4:59.0."),
        ("Fewest moves yet", "Your best was 120."),
    ]
    assert "New best time" in client.get(f"/games/{better.public_id}/result/").text
    void(better)
    assert news(better) == news(lost(guest)) == []


def test_a_streak_is_news_from_three_and_a_record_once(guest):
    games = [finished(guest, won=number != 3) for number in range(10)]
    assert [news(game) for game in games[1:]] == [
        [],
        [("3 wins in a row", "")],
        *([], [], []),
        [("3 wins in a row", "")],
        [("4 wins in a row", "Your longest streak yet.")],
        [("Achievement: On a roll", "Win 5 games in a row.")],
        [("6 wins in a row", "")],
    ]


def test_a_daily_is_news_only_for_the_try_that_wins_its_date(clock, guest):
    for days_ago in range(12, 4, -1):
        daily(guest, days_ago, time_ms=0, moves=1)
    me = DailyPlayer(guest, clock, PARIS)
    lose(me.start())
    ninth = win(me.start(again="on"))
    other_suits = win(me.start(suits=2))
    tenth = win(me.at(18, 9).start())
    assert news(ninth)[0] == ("June: 9 days won", "1 more for bronze")
    assert not any("June" in title or "in a row" in title for title, _ in news(other_suits))
    assert news(tenth) == [
        ("Bronze trophy for June 2026", "10 more for silver"),
        ("2 days in a row", ""),
    ]
    assert news(win(me.catch_up("2026-06-01"))) == [("June: 11 days won", "9 more for silver")]


def main_action(client, game):
    result = client.get(f"/games/{game.public_id}/result/").text.split('id="result"')[1]
    [label] = re.findall(r'class="button[^"]* primary.*?>([^<>]+)</[ab]', result.split("<hr>")[0])
    return label.strip()


@pytest.mark.parametrize(
    ("moves", "winnable", "offers"),
    [
        (9, True, ["New game", "New game"]),
        (10, True, ["Try this deal again", "Ask the coach"]),
        (10, False, ["Ask the coach", "Ask the coach"]),
    ],
)
def test_a_loss_offers_one_step_and_a_second_loss_the_next(client, guest, moves, winnable, offers):
    game = solo_game(guest)
    game.deal.solution = winning.ACTIONS if winnable else None
    game.deal.save(update_fields=["solution"])
    for offer in offers:
        play(game, [*winning.ACTIONS[:moves], ["stop"]])
        assert main_action(client, game) == offer
        game = starting.start_again(guest, game)


def test_a_lost_daily_offers_another_try(client, clock, guest):
    assert main_action(client, lose(DailyPlayer(guest, clock, PARIS).start())) == "Try again"
