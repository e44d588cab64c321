import random
from datetime import timedelta

import msgspec
import pytest
from django.test import Client
from django.utils import timezone

from game.analysis import evaluating, evaluations
from game.analysis.evaluating import search_next
from game.analysis.models import Evaluation
from game.analysis.under_way import resembles
from game.dailies import attempts
from game.engine import rules
from game.engine.actions import DealRow, Move
from game.engine.cards import Card
from game.engine.deals import deal
from game.engine.positions import Position
from game.engine.visible import VisiblePosition, play_known
from game.play import dealing, log, starting
from game.privacy.deletion import delete_account
from game.privacy.exporting import export
from tests.analysis.work import search_once
from tests.mind.positions import DEAD_END, FORK, random_decisions
from tools.harness.players import account, game_in, play, room, running_race, solo_game, start_run
from tools.harness.winning import ACTIONS

OPENING = deal("pysol:2", 4)


def address(board):
    return f"/positions/{VisiblePosition.of(board)}/lines/"


def test_a_position_gets_legal_lines_at_once_and_deeper_ones_after_pauses(client, player):
    assert client.get(address(OPENING)).status_code == 404
    assert client.post(address(OPENING)).json()["outlook"] is None
    assert Evaluation.objects.get().outline == VisiblePosition.of(OPENING).outline()
    assert search_next()
    assert Evaluation.objects.get().due_at > Evaluation.objects.get().asked_at
    depths = [client.get(address(OPENING)).json()["depth"]]
    while search_once():
        depths.append((report := client.get(address(OPENING)).json())["depth"])
    assert (depths, report["depths"], report["goes_on"]) == ([1, 2, 3, 4], 4, False)
    chances = [line["chance"] for line in report["outlook"]["lines"]]
    assert len(chances) == 3
    assert 0 < chances[2] <= chances[1] <= chances[0] == report["outlook"]["chance"] < 1
    for line in report["outlook"]["lines"]:
        plays = msgspec.convert(line["plays"], list[Move | DealRow])
        assert play_known(OPENING, plays, OPENING.face_up()).face_up() > OPENING.face_up()
    assert client.post(address(OPENING)).json() == report


@pytest.mark.parametrize(
    ("text", "chance"), [(VisiblePosition.of(DEAD_END), 0), ("1-SSSSSSSS----------", 1)]
)
def test_a_decided_position_has_its_true_chance(client, player, text, chance):
    client.post(f"/positions/{text}/lines/")
    search_next()
    assert client.get(f"/positions/{text}/lines/").json()["outlook"]["chance"] == chance


def test_a_player_has_one_position_searched_and_first_answers_come_first(client, player):
    for board in (OPENING, FORK):
        client.post(address(board))
    search_once()
    other = Client()
    assert other.post(address(FORK)).json()["depth"] == 0  # nothing tells that it was met before
    search_once()
    depths = [one.get(address(board)).json() for one, board in ((client, OPENING), (client, FORK))]
    assert [(one["depth"], one["goes_on"]) for one in depths] == [(0, False), (1, True)]
    assert other.get(address(FORK)).json()["depth"] == 1
    assert client.post(address(OPENING)).json()["goes_on"]


def test_a_player_who_moves_on_during_a_search_is_given_no_further_one(client, player, monkeypatch):
    client.post(address(FORK))
    search = evaluating.outlook_of
    monkeypatch.setattr(
        evaluating, "outlook_of", lambda *given: client.post(address(OPENING)) and search(*given)
    )
    search_next()
    assert not client.get(address(FORK)).json()["goes_on"]


def test_a_search_that_raises_is_not_tried_for_ever(client, player, monkeypatch):
    monkeypatch.setattr(evaluating, "outlook_of", lambda *_: 1 / 0)
    client.post(address(FORK))
    assert (search_once(), search_once()) == (True, False)


def test_so_many_positions_a_minute(client, player, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"evaluate": "2/m/key"}
    answers = [client.post(address(FORK)) for _ in range(3)]
    assert [one.status_code for one in answers] == [200, 200, 429]
    assert answers[2]["Retry-After"]


GAMES = {
    "strict": lambda player: solo_game(player, strict=True),
    "casual": solo_game,
    "race": lambda player: game_in(running_race(player, account()), player),
    "any-time": lambda player: start_run(room(player, account(), days=1), player),
    "daily": lambda player: attempts.attempt_today(player, 1),
}


@pytest.mark.parametrize("start", GAMES.values(), ids=GAMES)
def test_a_game_under_way_is_not_analysed_for_its_player_until_it_ends(client, player, start):
    game = start(player)
    board = play(game, [["deal"]]).cards.board
    assert client.post(address(board)).json() == {"error": "not_finished"}
    assert client.post(address(OPENING)).status_code == 200
    play(game, [["stop"]])
    assert client.post(address(board)).status_code == 200


def test_practice_and_a_game_that_has_had_a_hint_can_be_analysed(client, player):
    practice = starting.start_practice(player, dealing.typed_deal("any", 1))
    assert client.post(address(practice.opening())).status_code == 200
    hinted = play(solo_game(player), [*ACTIONS[:3], ["hint"]]).cards.board
    assert client.post(address(hinted)).status_code == 200


def test_nor_is_a_copy_of_it_coached_as_an_import(client, player):
    board = log.state_of(solo_game(player, strict=True)).cards.board
    copy = msgspec.to_builtins(Position.of(VisiblePosition.of(board).board()))
    record = {"format": 1, "suits": 1, "position": copy, "actions": [["deal"]]}
    replay = client.post("/games/import/", {"record": msgspec.json.encode(record).decode()}).url
    assert client.post(replay.replace("replay", "coach")).json() == {"error": "not_finished"}


def positions_of(seed):
    return random_decisions(deal(seed, 2), random.Random(seed))


def test_a_disguised_copy_is_recognised_and_another_game_is_not():
    others = [VisiblePosition.of(one) for seed in "abcdef" for one, _ in positions_of(seed)]
    for board, line in positions_of("mine"):
        live = VisiblePosition.of(board)
        swapped = tuple(
            tuple(Card(rank, "SH"[suit == "S"]) for rank, suit in cards) for cards in live.face_up
        )
        mirrored = live._replace(face_down=live.face_down[::-1], face_up=swapped[::-1])
        assert resembles(mirrored, live)
        assert mirrored.outline() == live.outline()
        if len(line) == 1 and line != [DealRow()] and len(board.stock) > 10:
            assert resembles(VisiblePosition.of(rules.apply(board, line[0])), live)
        assert not any(resembles(other, live) for other in others)


def test_positions_are_exported_outlast_their_asker_and_go_after_a_week(client, player):
    client.post(address(FORK))
    [exported] = export(player)["analysed_positions"]
    assert exported["position"] == str(VisiblePosition.of(FORK))
    delete_account(player)
    evaluations.forget_old_evaluations()
    assert Evaluation.objects.get().asker is None
    Evaluation.objects.update(asked_at=timezone.now() - timedelta(days=8))
    evaluations.forget_old_evaluations()
    assert not Evaluation.objects.exists()
