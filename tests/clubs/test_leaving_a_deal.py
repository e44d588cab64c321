"""What becomes of a run in the open deal when its player is no longer a member."""

import pytest

from game.clubs import deals, membership
from game.moderation.voids_and_bans import set_banned
from game.privacy.deletion import delete_account
from game.races import lifecycle
from game.races.rooms import read_room
from tests.clubs.staging import STOP, member, play_a_day, remove, run, season
from tests.races.staging import fresh, seated
from tools.harness.players import game_in
from tools.harness.routes import routes
from tools.harness.winning import ACTIONS

DEPARTURES = {
    "removed": remove,
    "left": lambda club, player: membership.leave(member(club, player)),
    "banned": lambda _, player: set_banned(player, True),
    "deleted": lambda _, player: delete_account(player),
}


@pytest.mark.parametrize("go", DEPARTURES.values(), ids=DEPARTURES)
def test_a_leader_who_has_gone_is_not_placed(club, clock, client, ann, bob, go):
    run(club, clock, bob, [*ACTIONS[:4], STOP])
    race = run(club, clock, ann, [*ACTIONS[:2], STOP])
    go(club, bob)
    assert [seat.player for seat in read_room(race.code).seats] == [ann]
    clock.advance(days=1)
    assert season(client, club) == [(1, ann.username, 1)]
    assert [(seat.player, seat.won) for seat in race.seats.all()] == [(ann, True)]


@pytest.mark.parametrize("end", [remove, lambda club, _: membership.delete_club(club)])
def test_a_run_under_way_ends_and_leaves_no_dead_link(club, clock, client_of, bob, end):
    race = run(club, clock, bob, ACTIONS[:2])
    game, browser = game_in(race, bob), client_of(bob)
    assert race.code in browser.get("/").text
    end(club, bob)
    game.refresh_from_db()
    assert (game.outcome, game.result.moves) == ("stopped", 2)
    for page in ("/", "/races/", "/stats/", f"/players/{bob}/"):
        assert race.code not in browser.get(page).text, page


def test_a_history_links_to_a_clubs_deal_only_while_it_can_be_opened(club, clock, client_of, bob):
    race = play_a_day(club, clock, bob)
    assert race.code in client_of(bob).get("/stats/").text
    remove(club, bob)
    assert race.code not in client_of(bob).get("/stats/").text


def test_a_leavers_game_gives_the_open_deal_away_to_nobody(club, clock, client, client_of, bob):
    race = run(club, clock, bob, ACTIONS[:2])
    game = game_in(race, bob)
    remove(club, bob)
    seed = fresh(race).deal.seed.encode()
    for route in routes():
        if route.pattern.startswith(("/games/<", "/api/v1/games/<")):
            path = route.fill({"language": "en", "public_id": game.public_id})
            for browser in (client, client_of(bob)):
                assert seed not in browser.get(path, follow=True).content, path


def test_whoever_returns_has_their_run_back_and_no_second_one(club, clock, client, ann, bob):
    race = run(club, clock, bob, [*ACTIONS[:2], STOP])
    game = game_in(race, bob)
    membership.leave(member(club, bob))
    membership.change_settings(club, club.name, suits=4)
    membership.join(club, bob)
    assert deals.start_attempt(club, bob.pk) == race
    assert (seated(race), list(bob.games.all())) == ([bob], [game])
    clock.advance(days=1)
    lifecycle.sweep()
    assert season(client, club) == [(1, bob.username, 1)]
