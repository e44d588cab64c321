"""A guest keeps their nickname outside the room, for those who knew them by it."""

import pytest

from game.accounts import nicknames
from game.accounts.guests import create_guest
from game.play.naming import known_nickname
from game.races import lifecycle, lobby
from game.races.formats.ghost import GhostRace
from tests.races.staging import finish, finished_solo, room_shown
from tools.harness.players import game_in, let_time_pass, room


@pytest.fixture
def zoe(db):
    return create_guest()


@pytest.fixture
def her_game(ann, zoe):
    race = room(ann)
    lobby.join(race.pk, zoe.pk, "Zoé")
    lobby.start(race.pk, ann.pk)
    let_time_pass(race, lifecycle.COUNTDOWN)
    return game_in(finish(race, zoe), zoe)


@pytest.mark.parametrize("page", ["race", "replay", "coach", "result"])
def test_her_pages_name_her_to_her_rivals_and_herself_only(
    her_game, zoe, ann, bob, client_of, client, page
):
    path = f"/games/{her_game.public_id}/{page}/"
    assert "Zoé (guest)" in client_of(ann).get(path).text
    own_heading = client_of(zoe).get(path).text.split("<h1")[1].split("</h1>")[0]
    assert ("your own ghost" if page == "race" else "Zoé (guest)") in own_heading
    for stranger in (client, client_of(bob)):
        assert "Zoé" not in stranger.get(path).text


def test_a_rival_knows_her_solo_games_by_that_name_and_not_by_a_later_one(her_game, zoe, ann, bob):
    lobby.join(room(bob).pk, zoe.pk, "Zed")
    solo = finished_solo(zoe)
    assert [known_nickname(solo, one.pk) for one in (ann, bob)] == ["Zoé", "Zed"]


def test_her_ghost_has_the_name_until_it_is_erased(her_game, zoe, ann, bob):
    def ghost_in(race):
        return room_shown(race).seats[1].player.nickname

    known, unknown = (GhostRace.against(one, her_game) for one in (ann, bob))
    assert (ghost_in(known), ghost_in(unknown)) == ("Zoé", None)
    nicknames.erase(zoe)
    assert ghost_in(known) is None
