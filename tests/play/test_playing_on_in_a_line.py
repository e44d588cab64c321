import json

import pytest

from game.engine.positions import Position
from game.play import log, starting
from tools.harness import winning
from tools.harness.players import account, play, solo_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def address():
    stopped = solo_game(account())
    play(stopped, [*winning.ACTIONS[:3], ["deal"], ["stop"]])
    return f"/games/{stopped.public_id}/play-on/"


def test_play_starts_where_the_line_had_got_to_even_after_a_warning(client, address):
    in_hand = solo_game(account())
    play(in_hand, winning.ACTIONS[:20])
    reached = log.state_of(in_hand).cards.board
    client.force_login(in_hand.player)

    warning = client.post(address, {"step": 3, "line": json.dumps(winning.ACTIONS[3:20])})
    client.post(address, {**warning.context["kept"], "abandon": in_hand.public_id})
    started = starting.unfinished_solos(in_hand.player).get()
    assert (started != in_hand, started.ranked) == (True, False)
    assert Position.of(started.opening()) == Position.of(reached)


@pytest.mark.parametrize(
    "line",
    [
        "[",
        "[" * 10_000,
        '[["undo"]]',
        '[["move", 0, 9, 1]]',
        json.dumps([["deal"]] * 6),
        json.dumps(winning.ACTIONS),
    ],
    ids=["cut", "nested", "undo", "illegal", "no stock", "won"],
)
def test_a_line_that_leads_to_no_game_is_refused(client, address, line):
    assert client.post(address, {"step": 0, "line": line}).status_code == 400
