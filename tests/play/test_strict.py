"""Starting and playing strict games."""

import pytest
from django.db import connection

from game.accounts.guests import create_guest, guest_adopted
from game.accounts.models import User
from game.play import dealing, starting
from game.play.models import Deal, Game
from game.protocol.errors import Refused
from tools.harness import winning
from tools.harness.players import play, solo_game

pytestmark = pytest.mark.django_db


def start(client, **fields):
    assert client.post("/play/new/", {"suits": 4, **fields}).status_code == 302
    return client.get("/play/").context["game"]


def test_a_strict_game_is_on_a_plain_shuffle_whatever_else_is_asked(client, player):
    pooled = dealing.shuffled(4)
    pooled.pooled, pooled.grade = True, "easy"
    pooled.save()
    client.post("/play/new/", {"suits": 4, "strict": "on", "winnable": "on", "difficulty": "easy"})
    page = client.get("/play/")
    game = page.context["game"]
    assert (game.mode, game.ranked, game.deal.grade, game.deal.secret) == ("strict", True, "", True)
    assert Deal.objects.get(pooled=True) == pooled
    assert not list(page.context["messages"])


@pytest.mark.parametrize(
    ("sent", "mode"),
    [("on", "strict"), ("1", "strict"), ("true", "strict"), ("0", "solo"), ("False", "solo")],
)
def test_the_field_is_read_as_people_write_it(client, sent, mode):
    assert start(client, strict=sent).mode == mode


def test_a_named_deal_cannot_be_strict(client, player):
    page = client.post("/play/new/", {"suits": 4, "strict": "on", "seed": "noël"})
    assert page.status_code == 400
    assert "named deal" in page.context["form"].errors["strict"][0]
    assert not player.games.exists()


def test_the_choice_outlasts_a_named_deal_and_ends_with_a_casual_game(client, player):
    def next_game_after(game):
        play(game, [["stop"]])
        return client.get("/play/").context["game"]

    strict = next_game_after(start(client, strict="on"))
    assert (strict.mode, strict.deal.suits) == ("strict", 4)
    assert client.get("/play/new/").context["form"].initial["strict"] is True
    assert next_game_after(start(client, seed="noël")).mode == "strict"
    assert 'name="strict"' in client.get(f"{strict.get_absolute_url()}result/").text
    assert next_game_after(start(client)).mode == "solo"


def test_no_act_can_make_it_a_game_with_help(player):
    game = solo_game(player, strict=True)
    play(game, winning.ACTIONS[:1])
    for act, code in ((["hint"], "no_hints"), (["undo"], "undo_barred")):
        with pytest.raises(Refused) as refusal:
            play(game, [act])
        assert refusal.value.code == code
    play(game, winning.ACTIONS[1:])
    result = Game.objects.get().result
    assert (result.won, result.ranked, result.assisted) == (True, True, False)


def test_a_strict_game_and_a_casual_one_end_each_other(player):
    games = [solo_game(player, strict=strict) for strict in (True, False, True)]
    assert list(starting.unfinished_solos(player)) == games[-1:]


def test_the_game_in_progress_is_found_without_reading_the_finished_ones(player):
    if connection.vendor != "sqlite":
        pytest.skip("it reads SQLite's plan")
    unfinished = starting.unfinished_solos(player)
    for games in (unfinished, unfinished.filter(adopted=False).order_by()):
        assert "INDEX game_in_progress" in games.explain()


def test_nobody_else_sees_it_until_it_has_ended(client):
    game = solo_game(create_guest(), strict=True)
    play(game, winning.ACTIONS[:3])
    assert client.get(game.get_absolute_url()).status_code == 403
    assert game.public_id not in client.get("/watch/").text
    play(game, [["stop"]])
    assert client.get(f"{game.get_absolute_url()}replay/").status_code == 200


@pytest.mark.parametrize(("has_own", "mode"), [(False, "strict"), (True, "solo")])
def test_a_guests_strict_games_stay_so_only_in_an_account_that_has_none(player, has_own, mode):
    if has_own:
        play(solo_game(player, strict=True), [["deal"], ["stop"]])
    game = solo_game(guest := create_guest(), strict=True)
    play(game, [["deal"], ["stop"]])
    guest_adopted.send(User, guest=guest, account=player)
    game.refresh_from_db()
    assert (game.player, game.mode) == (player, mode)
