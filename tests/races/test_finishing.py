from datetime import timedelta

from game.play.models import Result
from game.races import lifecycle
from game.races.formats.live import GRACE
from tests.races.staging import FORFEIT, STOP, fresh, refused
from tools.harness.players import game_in, let_time_pass, play, running_race
from tools.harness.winning import ACTIONS


def placed(race):
    return [seat.place for seat in race.seats.all()]


def test_the_race_ends_with_its_last_racer_and_only_then_gives_up_its_seed(ann, bob, cy):
    race = running_race(ann, bob, cy)
    play(game_in(race, ann), [*ACTIONS[:30], FORFEIT])
    play(game_in(race, bob), [*ACTIONS[:5], STOP])
    assert (fresh(race).phase, fresh(race).deal.secret) == ("racing", True)
    play(game_in(race, cy), [STOP])
    assert (fresh(race).phase, fresh(race).deal.secret) == ("finished", False)
    assert placed(race) == [3, 1, 2]


def test_a_racer_is_placed_by_their_best_position_and_not_their_last(ann, bob):
    race = running_race(ann, bob)
    play(game_in(race, ann), [*ACTIONS[:2], STOP])
    play(game_in(race, bob), [*ACTIONS[:6], *[["undo"]] * 6, STOP])
    assert placed(race) == [2, 1]


def test_the_first_win_leaves_the_others_a_grace_period_that_the_second_does_not_renew(
    ann, bob, cy
):
    race = running_race(ann, bob, cy)
    play(game_in(race, ann), ACTIONS)
    deadline = game_in(race, ann).ended_at + GRACE
    play(game_in(race, bob), ACTIONS)
    assert fresh(race).deadline == game_in(race, cy).deadline == deadline


def test_an_overdue_race_is_finished_once_however_many_notice(ann, bob):
    race, told = running_race(ann, bob), []

    def listener(race, **_):
        told.append(race.pk)

    lifecycle.race_finished.connect(listener)
    assert not lifecycle.finish_if_overdue(race)
    let_time_pass(race, race.time_limit + timedelta(hours=1))
    assert lifecycle.finish_if_overdue(race)
    lifecycle.finish_if_overdue(race)
    lifecycle.race_finished.disconnect(listener)
    assert told == [race.pk]
    assert fresh(race).ended_at == race.deadline
    assert placed(race) == [2, 2]
    assert [result.time_ms for result in Result.objects.all()] == [600_000, 600_000]


def test_a_move_after_the_end_is_refused_and_the_results_stand(ann, bob):
    race = running_race(ann, bob)
    play(game_in(race, ann), ACTIONS[:1])
    let_time_pass(race, race.time_limit)
    for _ in ("before anyone has finalised it", "and after"):
        with refused("game_over"):
            play(game_in(race, bob), ACTIONS[:5])
        lifecycle.finish_if_overdue(race)
    assert placed(race) == [1, 2]
