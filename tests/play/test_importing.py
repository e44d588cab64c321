import json
from datetime import UTC, datetime, timedelta

import msgspec
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from game.accounts.guests import guest_adopted
from game.accounts.models import User
from game.engine.deals import deal
from game.engine.positions import Position
from game.leaderboards import upkeep
from game.leaderboards.models import Standing
from game.play import starting
from game.play.models import Deal, Game
from game.privacy import exporting
from game.races import ghosts
from tests.support import winning
from tests.support.players import account, solo_game

pytestmark = pytest.mark.django_db

URL = "/games/import/"
WIN = {"format": 1, "suits": 1, "seed": winning.SEED, "actions": list(winning.ACTIONS)}
SHORT = {"format": 1, "suits": 2, "seed": "noël", "actions": [["deal"], ["undo"]]}
OPENING = msgspec.to_builtins(Position.of(deal("noël", 2)))
ONE_ROW_DEALT = {
    "columns": [[*cards, OPENING["stock"][n]] for n, cards in enumerate(OPENING["columns"])],
    "stock": OPENING["stock"][10:],
}
BARE = {"columns": [[]] * 10, "face_down": [0] * 10, "stock": []}


def send(client, record, **headers):
    text = record if isinstance(record, str) else json.dumps(record)
    return client.post(URL, {"record": text}, **headers)


def imported(client, record):
    response = send(client, record)
    assert response.status_code == 302, response.text
    return Game.objects.get(public_id=response.url.split("/")[2])


def test_a_win_joins_a_new_guests_games_as_practice_and_no_table_or_race(client):
    times = [1000 * step for step in range(1, len(WIN["actions"]) + 1)]
    response = send(client, WIN | {"times_ms": times, "started_at": "2024-03-01T10:00:00+01:00"})
    game = Game.objects.get()
    assert response.url == f"/games/{game.public_id}/replay/"
    assert game.player.is_guest
    assert game.started_at == datetime(2024, 3, 1, 9, tzinfo=UTC)
    assert game.ended_at == game.started_at + timedelta(seconds=len(times))
    result = game.result
    assert (result.won, result.ranked, result.time_ms) == (True, False, times[-1])
    assert ">Practice<" in client.get(response.url).text
    upkeep.catch_up()
    assert not Standing.objects.exists()
    assert not ghosts.can_be_raced(game)
    assert ghosts.pick_ghost(account(), 1) is None


def test_an_unfinished_record_is_stopped_and_leaves_the_game_in_hand_alone(client):
    client.force_login(player := account())
    in_hand = solo_game(player)
    how = {"times_ms": [5, 900], "time_ms": 7000, "paused": True, "assisted": True}
    game = imported(client, SHORT | how | {"outcome": "won", "actions": [["deal"], ["deal"]]})
    result = game.result
    assert (game.outcome, result.time_ms, result.score) == ("stopped", 7000, 498)
    assert result.paused
    assert result.assisted
    assert Game.objects.get(ended_at=None) == in_hand
    assert exporting.export(player)["games"][0]["times_ms"] == [5, 900]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_same_record_is_one_game_however_it_is_saved(client, encoding):
    game = imported(client, SHORT)
    resaved = SHORT | {"seed": " NOËL ", "position": OPENING, "note": "mine"}
    text = json.dumps(resaved, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    file = SimpleUploadedFile("partie.txt", text.encode(encoding))
    assert game.public_id in client.post(URL, {"record": ["", file]}).url
    assert imported(client, client.get(f"/games/{game.public_id}/record.json").text) == game
    assert Game.objects.get().position is None


def test_another_sitting_or_another_player_makes_another_game(client):
    for day in (1, 2, 2):
        imported(client, SHORT | {"started_at": f"2024-03-0{day}T10:00:00Z"})
    imported(Client(), SHORT | {"started_at": "2024-03-01T10:00:00Z"})
    assert Game.objects.count() == 3


def test_signing_in_brings_each_game_once(client):
    guest = imported(client, SHORT).player
    imported(client, WIN)
    player, other_guest = account(), imported(Client(), SHORT).player
    for one in (guest, other_guest):
        guest_adopted.send(sender=User, guest=one, account=player)
    assert sorted(player.games.values_list("outcome", flat=True)) == ["stopped", "won"]


@pytest.mark.parametrize("date", ["9999-12-31T23:59:59-12:00", "0001-01-01T00:00:00+12:00"])
def test_a_wrong_clock_costs_no_game_and_doubles_none(client, date):
    record = SHORT | {"started_at": date, "time_ms": 60_000}
    game = imported(client, record)
    assert game.ended_at <= timezone.now()
    assert imported(client, record) == game


@pytest.mark.parametrize(
    "times", [{"times_ms": [1]}, {"times_ms": [1, 10**30]}, {"started_at": "\ud800"}]
)
def test_times_that_make_no_sense_are_left_out_and_the_player_is_told(client, times):
    page = client.get(send(client, SHORT | times).url).text
    assert "made no sense" in page
    assert "<dd>–</dd>" in page


def test_a_position_with_no_seed_can_be_watched_played_on_and_taken_away(client):
    record = {"format": 1, "suits": 2, "position": OPENING, "actions": [["deal"]]}
    path = imported(client, record).get_absolute_url()
    for page in ("", "replay/", "result/", "coach/", "review/", "solution/"):
        assert client.get(path + page).status_code == 200
    taken = client.get(f"{path}record.json").json()
    assert "seed" not in taken
    assert record.items() <= taken.items()
    client.post(f"{path}play-on/", {"step": 0})
    assert Game.objects.get(ended_at=None).position == OPENING


@pytest.mark.parametrize(
    ("changes", "whole"),
    [({}, True), ({"face_down": [4, 5, 5, 5, 4, 4, 4, 4, 4, 4]}, False), (ONE_ROW_DEALT, False)],
)
def test_cards_with_no_seed_count_in_the_statistics_if_they_are_an_opening(client, changes, whole):
    imported(
        client, {"format": 1, "suits": 2, "position": OPENING | changes, "actions": [["deal"]]}
    )
    page = client.get("/stats/")
    assert page.context["played"] == int(whole)
    assert ("from mid-game" in page.text) != whole


def test_a_file_past_the_limit_is_called_so_whatever_it_begins_with(client):
    file = SimpleUploadedFile("game.json", json.dumps(SHORT).rjust(2**21).encode())
    assert "at most 1 MiB" in client.post(URL, {"record": file}).text


@pytest.mark.parametrize(
    ("record", "named"),
    [
        (SHORT | {"actions": [["deal"], ["move", 0, 4, 1]]}, "Action 2, [&quot;move&quot;, 0, 4"),
        (WIN | {"actions": [*WIN["actions"], ["undo"]]}, "already won"),
        (SHORT | {"actions": [["fly"]]}, "$.actions[0]"),
        (SHORT | {"actions": [["deal"], ["undo"]] * 10_001}, "20,000 actions"),
        (SHORT | {"format": 2}, "format 2 is unknown"),
        (SHORT | {"seed": "pysol:x"}, "pysol:N"),
        (SHORT | {"position": OPENING | {"stock": ["<b>"] * 10}}, "&lt;b&gt;"),
        (SHORT | {"position": OPENING | {"stock": ["\ud800"] * 10}}, "cannot be laid out"),
        (SHORT | {"position": BARE, "actions": []}, "no card"),
        ('{"format": 1, "suits": </textarea>', "line 1 column 24"),
        (" ", "paste its text"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_record_is_named_and_stores_nothing(client, record, named):
    response = send(client, record)
    assert response.status_code == 400
    assert named in response.text
    assert response.text.count("</textarea>") == 1
    assert [model.objects.count() for model in (Game, Deal, User)] == [0, 0, 0]


def test_a_refusal_is_in_french_and_keeps_the_text(client):
    response = send(client, SHORT | {"actions": [["undo"]]}, HTTP_ACCEPT_LANGUAGE="fr")
    assert "Il n’y a rien à annuler." in response.text
    assert "&quot;seed&quot;" in response.text


def test_a_deal_that_is_still_secret_stays_so(client):
    secret = starting.start_ranked(account(), 1).deal
    response = send(client, SHORT | {"seed": secret.seed, "suits": secret.suits})
    assert (response.status_code, Game.objects.count()) == (400, 1)
    assert Deal.objects.get().secret


def test_past_the_limit_a_record_is_refused(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"import": "1/h/key"}
    assert [send(client, record).status_code for record in (SHORT, WIN)] == [302, 429]
