import json

import pytest

from game.moderation.voids_and_bans import set_banned
from game.privacy.exporting import export
from game.races import chat
from game.social import relations
from spider_site.cli import main
from tests.accounts.visitors import member
from tools.harness import winning
from tools.harness.players import game_in, play, running_race, solo_game

pytestmark = pytest.mark.django_db


@pytest.fixture
def zoe(client):
    client.force_login(account := member("Zoé", email="zoe@example.org"))
    return account


def test_an_exported_game_is_a_record_that_replays_to_its_result(client, zoe, tmp_path, capsys):
    play(solo_game(zoe), [["pause"], ["resume"], ["deal"], ["undo"], *winning.ACTIONS])
    (game,) = client.post("/accounts/export/").json()["games"]
    (record := tmp_path / "game.json").write_text(json.dumps(game))
    assert main(["replay", str(record), "--trace"]) == 0
    end = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (end["won"], end["score"]) == (True, game["result"]["score"])


def test_the_export_has_ones_own_data_and_nobody_elses(client, zoe):
    noel = member("Noël", email="noel@example.org")
    race = running_race(zoe, noel)
    chat.say(race.pk, zoe.pk, '"mine" <b>')
    chat.say(race.pk, noel.pk, "his own words")
    relations.follow(zoe.pk, noel.pk)
    response = client.post("/accounts/export/")
    data = response.json()
    assert response["Content-Disposition"].startswith("attachment")
    assert data["account"]["email"] == "zoe@example.org"
    assert [line["text"] for line in data["chat"]] == ['"mine" <b>']
    assert (data["following"], data["races"][0]["code"]) == (["Noël"], race.code)
    for secret in (noel.email, "his own words", zoe.password):
        assert secret not in response.text


def test_a_banned_players_name_is_not_exported(zoe):
    relations.follow(zoe.pk, (rude := member("Rude")).pk)
    set_banned(rude, True)
    assert export(zoe)["following"] == [None]


def test_no_seed_is_exported_until_nobody_can_profit_from_it(client, zoe):
    noel = member("Noël")
    solo, race = solo_game(zoe), running_race(zoe, noel)
    play(solo, winning.ACTIONS[:3])
    play(game_in(race, zoe), [["forfeit"]])
    assert winning.SEED not in client.post("/accounts/export/").text
    play(game_in(race, noel), [["stop"]])
    games = client.post("/accounts/export/").json()["games"]
    assert {game["mode"]: game.get("seed") for game in games} == {
        "solo": None,
        "race": winning.SEED,
    }


def test_only_an_account_can_export(client):
    assert client.post("/accounts/export/").url.startswith("/accounts/login/")
