"""A prepared query answers as the same query built afresh."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.internals.prepared import prepared
from game.play.models import Game
from tools.harness.players import account, solo_game


def some_games(players, suits, since, but):
    games = Game.objects.filter(player__in=players, deal__suits=suits, started_at__gt=since)
    return games.exclude(public_id=but).filter(ranked=True).order_by("pk").select_related("deal")


@pytest.mark.parametrize("count", [0, 1, 2, 3, 5])
def test_each_call_has_its_own_arguments_whatever_their_number(db, count):
    games, run = [solo_game(account()) for _ in range(5)], prepared(some_games)
    players, earlier = {game.player_id for game in games[:count]}, timezone.now() - timedelta(1)
    for arguments, expected in [
        ((1, earlier, "%s"), games[:count]),
        ((1, earlier, games[0].public_id), games[1:count]),
        ((1, games[1].started_at, ""), games[2:count]),
        ((2, earlier, ""), []),
    ]:
        assert run(players, *arguments) == list(some_games(players, *arguments)) == expected


def test_rows_come_converted_with_their_relations_in_one_query(db, django_assert_num_queries):
    game, run = solo_game(account()), prepared(some_games)
    for _ in range(2):
        with django_assert_num_queries(1):
            [found] = run([game.player_id], 1, game.started_at - timedelta(1), "")
            assert (found.started_at, found.time_away) == (game.started_at, timedelta())
            assert found.deal.seed == game.deal.seed


@pytest.mark.parametrize(
    "look",
    [
        lambda suits: 1 if suits else 2,
        lambda suits: suits or 1,
        lambda suits: int(suits == 1),
        lambda suits: int(suits != 1),
        lambda suits: int(suits in (1, 2)),
        lambda suits: {1: 2}.get(suits, 4),
        lambda suits: max(suits, 2),
        lambda suits: suits + 1,
        lambda suits: len(f"{suits}"),
        lambda suits: len(str([suits])),
    ],
)
def test_looking_at_an_argument_raises_instead_of_freezing_one_answer(look):
    with pytest.raises(TypeError):
        prepared(lambda suits: Game.objects.filter(deal__suits=look(suits)))(1)


@pytest.mark.parametrize("call", [lambda run: run(None), lambda run: run(1, suits=2)])
def test_an_argument_that_cannot_be_sent_raises(call):
    with pytest.raises(TypeError, match="a prepared query"):
        call(prepared(lambda player, suits=1: Game.objects.filter(player=player)))
