import pytest
from django.test import Client

from game.accounts.guests import create_guest
from game.clubs import membership
from game.play.cast import CAST
from game.statistics import achievements
from game.statistics.feats import Feats
from tests.clubs.staging import play_a_day
from tests.ladder.climbing import beat, lose_to
from tests.leaderboards.history import daily, finished, raced, void
from tests.puzzles.staging import SOLUTION, Solver, staged
from tools.harness.players import account, game_in


def earned(client):
    return {one.name for one in client.get("/stats/").context["earned"]}


def earned_by(client, key):
    titles = [one["title"] for one in client.get("/stats/earned/", {"by": key}).json()]
    return [title.removeprefix("Achievement: ") for title in titles]


def test_they_follow_from_stored_games(client, guest):
    finished(guest, won=False, time_ms=9, moves=9)
    assert earned(client) == set()
    finished(guest, assisted=True)
    assert earned(client) == {"First win"}
    best = finished(guest, suits=4, time_ms=299_999, moves=119)
    hard_ones = {"The real thing", "Unaided", "Quick hands", "Straight there"}
    assert set(earned_by(client, best.public_id)) == hard_ones
    void(best)
    for days_ago in range(7):
        daily(guest, days_ago, assisted=True)
    raced(guest, account(), rated=False)
    finished(guest, suits=2, assisted=True)
    assert earned(client) == {
        *("First win", "Regular", "Red and black", "On a roll"),
        *("Good day", "Perfect week", "Front runner", "Good company"),
    }


def test_a_streaks_achievement_goes_to_the_game_that_first_made_it_that_long(client, guest):
    games = [finished(guest, won=number not in (4, 10), assisted=True) for number in range(17)]
    earners = [
        n for n, game in enumerate(games) if "On a roll" in earned_by(client, game.public_id)
    ]
    assert earners == [9]


def test_a_whole_month_earns_gold_on_the_date_won_last(client, guest):
    may = [daily(guest, days_ago, assisted=True) for days_ago in range(47, 16, -1)]
    assert earned_by(client, may[29].public_id) == ["Daily habit", "Perfect month"]
    assert earned_by(client, may[30].public_id) == ["Golden month"]


def test_puzzles_count_when_solved_first_time(client, guest):
    solver, puzzles = Solver(guest), [staged(f"{rank}H") for rank in "KQJA278"]
    for puzzle in puzzles:
        if puzzle == puzzles[1]:
            solver.give_up(puzzle)
        for moves in range(1, len(SOLUTION) + 1):
            solver.send(puzzle, SOLUTION[:moves])
    news = [earned_by(client, puzzle.key) for puzzle in puzzles]
    assert news == [["Eureka"], [], [], [], [], [], ["Sharp eye"]]
    assert "Sharp eye" in client.get("/stats/").text  # though they have played no game


def test_each_bot_of_the_ladder_counts_once(client, guest):
    lose_to(guest)
    races = [beat(guest, rung) for rung in (CAST[0], *CAST[:4])]
    news = [earned_by(client, game_in(race, guest).public_id) for race in races]
    assert ["First rung" in names for names in news] == [True, False, False, False, False]
    assert ["Climber" in names for names in news] == [False, False, False, False, True]
    assert earned(client) & {"Front runner", "Good company"} == {"Front runner"}


def test_a_race_or_a_clubs_deal_is_won_only_against_someone(client, clock, guest):
    ann = account()
    club = membership.create_club(ann, name="The Smiths")
    membership.join(club, guest, "Gus")
    races = [play_a_day(club, clock, *order) for order in ([guest], [ann, guest], [guest, ann])]
    news = [earned_by(client, game_in(race, guest).public_id) for race in races]
    assert news == [["One of us"], ["Good company"], ["Front runner", "Talk of the club"]]


def test_nobody_else_is_told(guest):
    game = finished(guest)
    for stranger in (Client(), Solver(create_guest())):
        assert earned_by(stranger, game.public_id) == []
        assert 'class="news"' not in stranger.get(f"/games/{game.public_id}/result/").text


def test_the_page_shows_the_nearest_under_each_heading(client, guest):
    for _ in range(8):
        finished(guest)
    page = client.get("/stats/")
    nearest = [(one.name, one.progress, one.goal) for one in page.context["nearest"]]
    assert nearest == [
        ("Regular", 8, 10),
        ("Good day", 0, 1),
        ("Eureka", 0, 1),
        ("Front runner", 0, 1),
    ]
    assert [one.name for one in page.context["highest"]] == ["First win", "On a roll", "Unaided"]


@pytest.mark.parametrize("feat", Feats._fields)
def test_every_feat_has_achievements_that_end(feat):
    feats = Feats(*([] for _ in Feats._fields))._replace(**{feat: ["game"] * 1000})
    tracks = [one for group in achievements.tracks_of(feats).values() for one in group]
    [track] = [one for one in tracks if one.latest]
    assert (track.coming, track.latest) == (None, track.achievements[-1])
