"""A group finds its present round, and the table there is right."""

import pytest

from game.play.models import Result
from game.races import lifecycle, lobby, matches, own_races
from game.races.formats.ghost import GhostRace
from game.races.points import Tally, tie_break
from game.races.rooms import read_room
from tests.races.staging import connect, finish, finished_solo, refused, room_shown, seated
from tools.harness.players import account, game_in, let_time_pass, room
from tools.harness.winning import rig


def play_round(race, winner):
    lobby.start(race.pk, race.host_id)
    rig(race.deal)
    let_time_pass(race, lifecycle.COUNTDOWN)
    connect(race, *seated(race))
    return finish(race, winner)


def stages(player):
    return [(one.race, one.stage) for one in own_races.races_needing_attention(player)]


def test_the_evenings_link_and_code_follow_play_again(ann, bob, cy, client, client_of):
    first = play_round(room(ann, bob, rounds=2), ann)
    last = play_round(matches.open_next_round(first.pk, ann.pk), ann)
    again = matches.open_next_round(last.pk, ann.pk, new_match=True)
    for link in (
        first.match.get_absolute_url(),
        first.get_absolute_url(),
        f"/races/?code={first.code}",
    ):
        assert client.get(link).url == again.get_absolute_url()
    assert client.get(last.get_absolute_url()).status_code == 200
    client_of(cy).post(f"{first.match.get_absolute_url()}join/")
    assert seated(again) == [ann, bob, cy]
    matches.close(again.pk, ann.pk)
    assert client.get(first.match.get_absolute_url()).url == last.get_absolute_url()


def test_the_front_page_leads_everyone_to_a_match_between_rounds(ann, bob, cy, client_of):
    late = account()
    first = play_round(room(ann, bob, cy, rounds=2, host_plays=False), bob)
    matches.join(first, late.pk)
    for player in (ann, bob, late):
        assert stages(player) == [(first, "next_round")]
    assert first.get_absolute_url() in client_of(bob).get("/").text
    last = matches.open_next_round(first.pk, ann.pk)
    assert stages(bob) == stages(late) == [(last, "lobby")]
    play_round(last, bob)
    assert stages(ann) == stages(bob) == []


def test_the_front_page_forgets_a_match_that_was_left(clock, ann, bob):
    play_round(room(ann, bob, rounds=2), bob)
    clock.moment += lifecycle.ROOM_LIFETIME
    assert stages(bob) == []


def test_voiding_a_round_is_news_to_the_later_ones(ann, bob):
    first = play_round(room(ann, bob, rounds=3), ann)
    second = matches.open_next_round(first.pk, ann.pk)
    before = read_room(second.code)
    Result.objects.filter(game=game_in(first, ann)).update(voided=True)
    lifecycle.place_again(game_in(first, ann))
    after = read_room(second.code)
    assert after.race.version > before.race.version
    assert [sum(total.points for total in facts.table) for facts in (before, after)] == [2, 0]


def test_the_table_says_what_parts_players_who_are_level_on_points(ann, bob):
    first = play_round(room(ann, bob, rounds=2), ann)
    last = play_round(matches.open_next_round(first.pk, ann.pk), bob)
    table = room_shown(last).table
    assert [(row.player.name, row.points, row.behind_on) for row in table] == [
        (bob.username, 2, None),
        (ann.username, 2, "last_round"),
    ]


@pytest.mark.parametrize(
    ("behind", "reason"),
    [((4, 1, 1), "wins"), ((4, 2, None), "last_round"), ((4, 2, 2), None), ((3, 0, 3), None)],
)
def test_tie_breaks(behind, reason):
    assert tie_break(Tally(4, 2, 2), Tally(*behind)) == reason


def test_nobody_is_promised_a_round_after_a_race_against_a_ghost(ann, bob):
    race = GhostRace.against(ann, finished_solo(bob))
    assert not room_shown(race).race.takes_latecomers
    with refused("match_over"):
        matches.join(race, bob.pk)


def test_a_player_banned_in_mid_round_is_not_seated_in_the_next(ann, bob, cy):
    first = play_round(room(ann, bob, cy), ann)
    first.bans.create(player=cy)
    assert seated(matches.open_next_round(first.pk, ann.pk)) == [ann, bob]


def test_leaving_asks_first_and_says_what_it_does(ann, bob, client_of):
    race = room(ann, days=1)
    page = f"/races/{race.code}/leave/"
    assert "closes for good" in client_of(ann).get(page).text
    assert client_of(bob).get(page).url == race.get_absolute_url()
    lobby.join(race.pk, bob.pk)
    assert "becomes the host" in client_of(ann).get(page).text
    assert "give up your seat" in client_of(bob).get(page).text
    assert seated(race) == [ann, bob]
