import json
import re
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
from game.engine.record_faults import RecordFault
from game.engine.seeds import fingerprint
from game.leaderboards import upkeep
from game.leaderboards.models import Standing
from game.play import starting
from game.play.models import Deal, Game
from game.play.record_form import FAULTS
from game.privacy import exporting
from game.races import ghosts
from tools.harness import winning
from tools.harness.players import account, play, solo_game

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
    page = client.get(response.url).text
    assert "· Imported\n" in page
    assert "now in your history" in page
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
    assert exporting.export(player)["games"][-1]["times_ms"] == [5, 900]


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
    client.force_login(account())
    record = SHORT | {"started_at": date, "time_ms": 60_000}
    game = imported(client, record)
    assert game.ended_at <= timezone.now()
    assert imported(client, record) == game


@pytest.mark.parametrize(
    "times", [{"times_ms": [1]}, {"times_ms": [1, 10**30]}, {"started_at": "\ud800"}]
)
def test_times_that_make_no_sense_are_left_out_and_the_player_is_told(client, times):
    page = client.get(send(client, SHORT | times | {"paused": True}).url).text
    assert f"made no sense, and were left out: {next(iter(times))}." in page
    assert "With a pause" in page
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
    assert sum(record.played for record in page.context["records"]) == int(whole)
    assert ("Imported, from mid-game" in page.text) != whole


def test_a_file_past_the_limit_is_called_so_whatever_it_begins_with(client):
    file = SimpleUploadedFile("game.json", json.dumps(SHORT).rjust(2**21).encode())
    assert "at most 1 MiB" in client.post(URL, {"record": file}).text


@pytest.mark.parametrize(
    ("record", "named"),
    [
        (SHORT | {"actions": [["deal"], ["move", 0, 4, 1]]}, "Action 2, [&quot;move&quot;, 0, 4"),
        (WIN | {"actions": [*WIN["actions"], ["undo"]]}, "already won"),
        (SHORT | {"actions": [["fly"]]}, "Action 1, [&quot;fly&quot;], should be"),
        (SHORT | {"actions": [["deal"], ["undo"]] * 10_001}, "20,000 actions"),
        (SHORT | {"format": 2}, "is in format 2"),
        (SHORT | {"suits": 3}, "1, 2 or 4 suits"),
        (SHORT | {"seed": " "}, "has no cards"),
        (SHORT | {"seed": ["100%"]}, "“seed” cannot be [&quot;100%&quot;]"),
        (SHORT | {"position": {"columns": []}}, "has no “face_down”"),
        (WIN | {"goal": 1}, "already won"),
        (SHORT | {"seed": "pysol:x"}, "pysol:1234"),
        (SHORT | {"position": OPENING | {"stock": ["<b>"] * 10}}, "&lt;b&gt;"),
        (SHORT | {"position": OPENING | {"stock": ["\ud800"] * 10}}, "is not a card"),
        (SHORT | {"position": BARE, "actions": []}, "no card"),
        ('{"format": 1, "suits": </textarea>', "line 1, column 24"),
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
    client.force_login(account())
    settings.ACCOUNT_RATE_LIMITS = {"import": "1/h/key"}
    assert [send(client, record).status_code for record in (SHORT, WIN)] == [302, 429]


def test_every_fault_has_its_sentence_with_the_same_facts():
    facts = re.compile(r"%\((\w+)\)s")
    for fault in RecordFault:
        assert set(facts.findall(str(FAULTS[fault]))) == set(facts.findall(fault.value))


def test_a_cause_is_given_in_french_alone(client):
    page = send(client, SHORT | {"suits": 3}, HTTP_ACCEPT_LANGUAGE="fr").text
    assert "1, 2 ou 4 couleurs" in page
    assert "must be" not in page


@pytest.mark.parametrize("data", [b"\x89PNG\r\n\x1a\n\0\xff", bytes(64), b"PK\3\4", b"{\\rtf1}"])
def test_another_programs_file_is_not_one_of_our_records(client, data):
    page = client.post(URL, {"record": SimpleUploadedFile("save", data)}).text
    assert "not one of this site’s records" in page
    assert "UTF-8" not in page


@pytest.fixture
def own_game(client):
    client.force_login(player := account())
    game = solo_game(player)
    Deal.objects.filter(pk=game.deal_id).update(fingerprint=fingerprint(winning.SEED))
    play(game, [["hint"], *winning.ACTIONS[:5], ["stop"]])
    return game


def test_the_record_of_ones_own_game_leads_to_that_game(client, own_game):
    record = client.get(f"/games/{own_game.public_id}/record.json").json()
    assert "already one of yours" in send(client, record, follow=True).text
    # As the first releases wrote it.
    old_keys = ("format", "suits", "seed", "actions", "times_ms", "player", "started_at", "outcome")
    assert imported(client, {key: record[key] for key in old_keys}) == own_game
    assert Game.objects.count() == 1
    assert imported(client, record | {"actions": [["deal"]] * 5}) != own_game


@pytest.mark.parametrize("importer", ["guest", "account"])
def test_signing_in_keeps_a_game_and_not_its_imported_copy(client, own_game, importer):
    copy = imported(Client(), client.get(f"/games/{own_game.public_id}/record.json").json())
    guest, player = (copy.player, own_game.player)[:: 1 if importer == "guest" else -1]
    guest_adopted.send(sender=User, guest=guest, account=player)
    assert list(player.games.all()) == [own_game]


def test_an_import_leaves_the_choice_of_suits_alone(client, own_game):
    imported(client, SHORT | {"suits": 4})
    assert client.get("/play/").context["game"].deal.suits == 1


@pytest.mark.parametrize("ahead", [timedelta(hours=1), timedelta(minutes=11)])
def test_games_from_a_fast_clock_keep_their_order(client, ahead):
    start = timezone.now() + ahead - timedelta(minutes=22)
    imported(client, SHORT | {"started_at": start.isoformat(), "time_ms": 60_000})
    times = [1_200_000] * len(WIN["actions"])
    later = start + timedelta(minutes=1)
    imported(client, WIN | {"started_at": later.isoformat(), "times_ms": times})
    games = client.get("/stats/").context["history"].games
    assert [game.outcome for game in games] == ["won", "stopped"]
    assert games[0].result.time_ms == times[-1]


def test_records_with_no_date_keep_the_order_of_their_import(client):
    short = imported(client, SHORT)
    long = imported(client, SHORT | {"seed": "other", "time_ms": 1_200_000})
    assert client.get("/stats/").context["history"].games == [long, short]


def test_the_offline_table_corrects_its_dates_and_leaves_no_message(client):
    record = json.dumps(SHORT | {"started_at": "2024-03-01T10:00:00Z"})
    for behind_ms in (3_600_000, 3_600_200):
        form = {"record": record, "quiet": "true", "clock_ahead_ms": -behind_ms}
        assert not list(client.post(URL, form, follow=True).context["messages"])
    assert Game.objects.get().started_at == datetime(2024, 3, 1, 11, tzinfo=UTC)
