import re

import pytest

from game.play import dealing
from game.races import lifecycle, lobby
from game.races.formats.ghost import GhostRace
from game.races.lifecycle import arrange
from game.races.models import Race
from game.races.terms import Terms
from tests.races.staging import FORFEIT, STOP, finished_race, finished_solo, seat_of
from tools.harness.players import account, game_in, let_time_pass, play, running_race, solo_game
from tools.harness.winning import SEED

A_CARD = re.compile(r'"[A2-9TJQK][SHDC]"')


@pytest.mark.parametrize("typed", [False, True])
def test_a_racer_who_gives_up_gets_no_seed_replay_export_or_review_before_the_end(
    client_of, ann, bob, typed
):
    race = arrange(ann, Terms(suits=1), dealing.typed_deal(SEED, 1) if typed else None)
    lobby.join(race.pk, bob.pk)
    lobby.start(race.pk, ann.pk)
    let_time_pass(race, lifecycle.COUNTDOWN)
    play(game_in(race, ann), [FORFEIT])
    client, game = client_of(ann), game_in(race, ann).get_absolute_url()
    pages = ["replay/", "replay.json", "record.json", "coach/", "review/", "solution/", "race/"]
    for path in (*(game + page for page in pages), f"/races/{race}/replay/"):
        text = client.get(path, follow=True).text
        assert race.deal.seed not in text, path
        assert not A_CARD.search(text), path
    for page in ("race/", "restart/", "play-on/"):
        client.post(game + page, {"step": 0})
    assert ann.games.count() == 1

    play(game_in(race, bob), [STOP])
    assert race.deal.seed in client.get(f"{game}record.json").text
    assert A_CARD.search(client.get(f"/races/{race}/replay/").text)


def test_a_replay_shows_the_first_four_or_the_boards_that_are_asked_for(client, ann, bob):
    race = finished_race(ann, *(account() for _ in range(4)), bob)

    def labels(*seats):
        response = client.get(f"/races/{race}/replay/", {"seat": seats})
        return [recording["label"] for recording in response.context["recordings"]]

    assert len(labels()) == len(labels("nonsense")) == 4
    assert labels(seat_of(race, bob), seat_of(race, ann)) == [f"1. {ann}", f"2. {bob}"]


def test_a_rematch_must_wait_for_the_end(client_of, ann, bob):
    race = running_race(ann, bob)
    assert "not over yet" in client_of(ann).post(f"/races/{race}/rematch/", follow=True).text
    assert Race.objects.count() == 1


def test_beat_my_run_starts_nothing_until_the_friend_asks(client, ann):
    game = finished_solo(ann)
    path = f"{game.get_absolute_url()}race/"
    assert f"Can you beat <bdi>{ann}</bdi>?" in client.get(path).text
    assert not Race.objects.exists()
    assert client.post(path).url == Race.objects.get(seats__ghost=game).get_absolute_url()


def test_a_game_that_is_unfinished_or_unknown_has_no_ghost(client, ann):
    response = client.post(f"{solo_game(ann).get_absolute_url()}race/")
    assert (response.status_code, "still being played" in response.text) == (403, True)
    assert client.get("/games/nosuchgame/race/").status_code == 404


def test_a_replay_labels_a_ghost_as_one(ann, bob, client):
    race = GhostRace.against(ann, finished_solo(bob))
    let_time_pass(race, lifecycle.COUNTDOWN)
    play(game_in(race, ann), [["stop"]])
    labels = [
        one["label"] for one in client.get(f"/races/{race.code}/replay/").context["recordings"]
    ]
    assert labels == [f"1. Ghost of {bob.username}", f"2. {ann.username}"]
