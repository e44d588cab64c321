"""A prepared query answers as the same query built afresh."""

from datetime import timedelta

import pytest
from django.db import transaction
from django.db.models import F, Model, Q
from django.utils import timezone

from game.internals.prepared import prepared, prepared_update
from game.play.models import Game
from tools.harness.players import account, game_in, play, running_race, solo_game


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


def described(row, seen=()):
    """All that an instance holds, with the instances that were loaded beside it."""
    if not isinstance(row, Model):
        return row
    if any(row is other for other in seen):
        return "a way back"
    state, columns = row._state, {k: v for k, v in vars(row).items() if not k.startswith("_")}
    related = {name: described(one, (*seen, row)) for name, one in state.fields_cache.items()}
    prefetched = {k: list(v) for k, v in getattr(row, "_prefetched_objects_cache", {}).items()}
    return type(row), columns, state.db, state.adding, related, prefetched


@pytest.mark.parametrize(
    "shape",
    [
        lambda games: games,
        lambda games: games.only("pk"),
        lambda games: games.select_related("deal", "player", "result", "seat__race__deal"),
        lambda games: games.select_related("deal").defer("deal__seed", "started_at"),
        lambda games: games.annotate(over=Q(ended_at__isnull=False), suits=F("deal__suits")),
        lambda games: games.prefetch_related("entries"),
        lambda games: games.values_list("ranked", "ended_at", "time_away", "player__preferences"),
        lambda games: games.values_list("ranked").distinct(),
        lambda games: games.values_list("started_at", flat=True),
    ],
)
def test_rows_are_what_django_would_make(db, shape):
    player = account()
    play(solo_game(player), [["deal"], ["stop"]])
    play(game_in(running_race(player, account()), player), [["deal"]])

    def query(pk):
        return shape(Game.objects.filter(player=pk).order_by("pk"))

    expected = [described(row) for row in query(player.pk)]
    assert repr([described(row) for row in prepared(query)(player.pk)]) == repr(expected)
    assert len(expected) == 2


def test_an_update_changes_the_rows_and_columns_that_djangos_does(db):
    def update(players, suits, now, outcome):
        games = Game.objects.filter(player__in=players, deal__suits=suits)
        return games, {"ended_at": now, "outcome": outcome, "goal": F("goal") - suits, "bot": "x"}

    def outcome_of(run):
        with transaction.atomic():
            outcome = run(players[:2], 1, now, "won"), list(Game.objects.order_by("pk").values())
            transaction.set_rollback(True)
        return outcome

    def plainly(*arguments):
        games, changes = update(*arguments)
        return games.update(**changes)

    players, now = [solo_game(account()).player_id for _ in range(3)], timezone.now()
    assert outcome_of(prepared_update(update)) == outcome_of(plainly)
    assert outcome_of(prepared_update(update))[0] == 2
