import pytest

from game.arenas.scoring import Tally
from game.leaderboards import upkeep
from game.leaderboards.models import RatingChange
from game.moderation.voids_and_bans import set_voided
from game.screening import pace
from tests.arenas.staging import RUN, STOP, beat, sweep, table
from tools.harness.arenas import duel
from tools.harness.players import game_in, play

OUTCOMES = {"W": "win", "w": "small_win", "L": "loss", "D": "draw", "H": "held"}


@pytest.mark.parametrize(
    ("outcomes", "sheet"),
    [
        ("WWWW", "2244"),
        ("WWLWWW", "220224"),
        ("WwWwW", "21214"),
        ("wwwW", "1112"),
        ("WWDW", "2202"),
        ("WWHW", "2202"),
    ],
)
def test_points_double_after_two_full_wins_in_a_row(outcomes, sheet):
    tally = Tally()
    for letter in outcomes:
        tally = tally.after(OUTCOMES[letter])
    assert (tally.sheet, tally.points) == (sheet, sum(map(int, sheet)))


def test_the_first_to_the_goal_ends_the_duel_and_no_rating_changes(arena, ann, bob):
    race = beat(arena, bob, ann)
    race.refresh_from_db()
    assert (race.phase, game_in(race, ann).outcome) == ("finished", "timed_out")
    assert (race.fair_undo, race.hints, race.goal) == (True, False, 1)
    assert table(arena) == [("bob", 2, 1), ("ann", 0, 1), ("cy", 0, 0)]
    upkeep.catch_up()
    assert not RatingChange.objects.exists()


def test_a_rival_with_nine_moves_gives_one_point_and_leaves_the_streak(arena, ann, bob):
    for moves in (10, 10, 9, 10):
        beat(arena, ann, bob, moves)
    assert arena.entrants.get(player=ann).sheet == "2214"


@pytest.mark.parametrize(
    ("ann_plays", "bob_plays", "points"),
    [
        ([STOP], [STOP], [0, 0]),
        ([STOP], [*RUN[:12], ["forfeit"]], [0, 0]),
        ([*RUN[:1], STOP], [*RUN[:12], ["forfeit"]], [2, 0]),
        ([*RUN[:11], STOP], [*RUN[:20], STOP], [0, 2]),
        (RUN[:3], [], [1, 0]),
        ([], [], [0, 0]),
    ],
)
def test_a_duel_with_no_goal_reached_is_placed_as_any_race(
    arena, clock, ann, bob, ann_plays, bob_plays, points
):
    race = duel(arena, ann, bob)
    play(game_in(race, ann), ann_plays)
    play(game_in(race, bob), bob_plays)
    clock.advance(minutes=3)
    sweep()
    rows = {name: rest for name, *rest in table(arena)}
    assert [rows["ann"], rows["bob"]] == [[gained, 1] for gained in points]


def test_ties_go_to_more_wins_and_then_to_whoever_was_there_first(arena, ann, bob, cy):
    beat(arena, cy, ann)
    beat(arena, bob, ann)
    assert [name for name, *_ in table(arena)] == ["cy", "bob", "ann"]
    for _ in range(2):
        beat(arena, ann, cy, rival_moves=0)
    assert table(arena) == [("ann", 2, 4), ("cy", 2, 3), ("bob", 2, 1)]


def test_a_voided_win_goes_to_the_rival_and_later_points_are_counted_again(arena, ann, bob):
    first, *_ = [beat(arena, ann, bob) for _ in range(3)]
    set_voided(game_in(first, ann).result, True)
    assert table(arena)[:2] == [("ann", 4, 3), ("bob", 2, 3)]
    set_voided(game_in(first, ann).result, False)
    assert table(arena)[0] == ("ann", 8, 3)


def test_a_win_at_a_programs_pace_gives_nothing_until_it_is_cleared(
    arena, client_of, ann, bob, pace_checked, monkeypatch
):
    monkeypatch.setattr(pace, "FEWEST_GESTURES", 30)
    race = beat(arena, bob, ann)
    assert [points for _, points, _ in table(arena)] == [0, 0, 0]
    assert game_in(race, bob).public_id in client_of(bob).get("/held/").text
    set_voided(game_in(race, bob).result, False)
    assert table(arena)[0] == ("bob", 2, 1)
