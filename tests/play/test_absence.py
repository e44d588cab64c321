"""A solo game's clock stands still while no page of its player has it open."""

import pytest

from game.dailies import attempts
from game.play import absence, dealing, log, starting
from game.play.models import Game, Result
from tools.harness.players import account, play, solo_game
from tools.harness.winning import ACTIONS

pytestmark = pytest.mark.django_db


@pytest.fixture
def player(client, clock):
    player = account()
    client.force_login(player)
    return player


@pytest.fixture
def game(player, clock):
    game = solo_game(player)
    clock.advance(seconds=10)
    play(game, ACTIONS[:1])
    return game


def come_back(game):
    absence.arrive(log.games().get(pk=game.pk))


def seconds_shown(client, path="/play/"):
    return client.get(path).context["snapshot"]["state"]["clock_ms"] // 1000


def win(game):
    play(game, ACTIONS[1:])
    result = Result.objects.get(game=game)
    return result.time_ms // 1000, result.paused


def test_a_night_away_is_not_on_the_clock_and_counts_as_a_pause(client, clock, game):
    clock.advance(hours=9)
    assert seconds_shown(client) == 10
    come_back(game)
    clock.advance(seconds=5)
    assert seconds_shown(client) == 15
    assert win(game) == (15, True)


def test_a_break_of_under_a_minute_counts_and_is_no_pause(clock, game):
    clock.advance(seconds=59)
    come_back(game)
    assert win(game) == (69, False)


def test_thinking_with_the_page_open_counts(clock, game):
    for _ in range(20):
        clock.advance(seconds=15)
        absence.mark_seen([game.pk])
    come_back(game)
    assert win(game) == (310, False)


def test_a_pause_and_an_absence_are_not_taken_off_twice(clock, game):
    play(game, [["pause"]])
    clock.advance(hours=1)
    come_back(game)
    play(game, [["resume"]])
    clock.advance(seconds=5)
    assert win(game) == (15, True)


def test_a_game_left_for_another_has_only_the_time_that_was_played(clock, game):
    clock.advance(days=3)
    starting.start_ranked(game.player, 1)
    assert Result.objects.get(game=game).time_ms // 1000 == 10


def test_a_daily_never_pauses(client, clock, player):
    attempt = attempts.attempt_today(player, 1)
    clock.advance(minutes=10)
    come_back(attempt)
    assert seconds_shown(client, attempt.get_absolute_url()) == 600


def test_a_ranked_game_left_without_a_move_starts_again_on_other_cards(client, clock, player):
    first = client.get("/play/").context["game"]
    clock.advance(seconds=30)
    assert client.get("/play/").context["game"] == first
    clock.advance(minutes=14)
    assert seconds_shown(client) == 0
    second = starting.unfinished_solos(player).first()
    assert (second.ranked, second.deal != first.deal) == (True, True)
    assert client.get(player.get_absolute_url()).context["records"] == []


def test_a_practice_game_left_without_a_move_starts_again_on_its_cards(client, clock, player):
    first = starting.start_practice(player, dealing.typed_deal("noël", 2))
    clock.advance(minutes=14)
    assert seconds_shown(client) == 0
    assert Game.objects.get(ended_at=None).deal == first.deal


def test_an_unplayed_game_starts_again_though_its_leaving_was_noted_late(client, clock, player):
    first = client.get("/play/").context["game"]
    clock.advance(seconds=0.9)
    absence.mark_seen([first.pk])
    clock.advance(seconds=59.5)
    assert seconds_shown(client) == 0
    assert Game.objects.get(ended_at=None).deal != first.deal


def test_an_unplayed_game_starts_again_at_its_own_address_too(client, clock, player):
    first = client.get("/play/").context["game"]
    clock.advance(seconds=70)
    again = client.get(first.get_absolute_url(), follow=True).context
    assert (again["game"] != first, again["snapshot"]["state"]["clock_ms"] // 1000) == (True, 0)


def test_a_page_served_within_the_minute_is_no_pause_though_its_socket_is_late(client, clock, game):
    clock.advance(seconds=59.5)
    assert seconds_shown(client) == 69
    clock.advance(seconds=1)
    come_back(game)
    assert win(game) == (70, False)


def test_a_game_with_a_hint_and_no_move_is_replaced_with_no_warning(client, player):
    play(first := solo_game(player), [["hint"]])
    assert not client.get("/play/").context["begun"]
    assert client.post("/play/new/", {"suits": 2}).status_code == 302
    assert Game.objects.get(ended_at=None) != first
