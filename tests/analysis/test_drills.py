import json
from datetime import timedelta

import msgspec
import pytest
from django.test import Client
from django.utils import timezone

from game.accounts import guests
from game.analysis import drills
from game.analysis.models import Drill, Job
from game.analysis.teaching import CoachedGame
from game.analysis.views.games import report_on
from game.engine.actions import Move
from game.mind.coach.report import Decision
from game.privacy.deletion import delete_account
from game.privacy.exporting import export
from tests.analysis.work import coached, dealt_away, run_tasks
from tools.harness.players import account

DEAL = [["deal"]]


@pytest.fixture
def drill(player):
    coached(dealt_away(player))
    return player.drills.earliest("pk")


def fall_due(drill):
    Drill.objects.filter(pk=drill.pk).update(due_at=timezone.now())


def verdict(client, drill, line):
    url = client.post(drill.get_absolute_url(), {"line": json.dumps(line)}).json()["url"]
    run_tasks()
    return client.get(url).json()["verdict"]


def test_a_costly_decision_comes_back_tomorrow_and_until_it_is_learnt(client, player, drill):
    assert timedelta(hours=12) < drill.due_at - timezone.now() < timedelta(days=1)
    assert "No drill is due" in client.get("/drills/").text
    assert "A drill is due" not in client.get("/").text
    fall_due(drill)
    assert "A drill is due" in client.get("/").text
    assert client.get("/drills/").url == drill.get_absolute_url()

    missed = verdict(client, drill, DEAL)
    assert (missed["passed"], missed["back_in_days"], missed["loss"] >= 0.05) == (False, 1, True)
    assert missed["reason"]["purpose"] in {"column", "turn"}
    early = verdict(client, drill, missed["best"])
    assert (early["passed"], early["reason"], early["back_in_days"]) == (True, None, 1)
    waits = []
    for _ in range(4):
        fall_due(drill)
        waits.append(verdict(client, drill, missed["best"])["back_in_days"])
    assert waits == [3, 7, 21, None]
    assert drill not in drills.to_learn(player)


def test_asking_for_the_answer_is_a_miss_unless_the_drill_was_just_passed(client, drill):
    fall_due(drill)
    shown = verdict(client, drill, [])
    assert (shown["passed"], shown["loss"], shown["back_in_days"]) == (False, None, 1)
    fall_due(drill)
    tries = [verdict(client, drill, line) for line in (shown["best"], DEAL, [])]
    assert [one["back_in_days"] for one in tries] == [3, 3, 3]
    fall_due(drill)
    assert verdict(client, drill, [])["back_in_days"] == 1


@pytest.mark.parametrize(("loss", "passed"), [(0.019, True), (0.021, False)])
def test_a_line_nearly_as_good_as_the_best_passes(drill, loss, passed):
    assert drills.judge(drill, DEAL, Decision(0, 1, 0.5, loss, 0, (), None)).passed == passed


def test_only_its_player_has_a_drill_and_only_a_whole_line_is_judged(client, drill):
    assert Client().get(drill.get_absolute_url()).status_code == 404
    assert "No drills yet" in Client().get("/drills/").text
    page = client.get(drill.get_absolute_url()).context["page"]
    assert sum(map(bool, page["opening"]["faces"])) == 10 * (drill.step + 1)
    for line in ("[", '[["move", 0, 9, 1]]', '[["deal"], ["deal"]]'):
        assert client.post(drill.get_absolute_url(), {"line": line}).status_code == 400
    assert not Job.objects.filter(kind="drill").exists()


def test_a_line_too_long_to_find_again_is_no_drill(player, drill):
    game = CoachedGame(drill.game, report_on(Job.objects.get()).coaching)
    lesson = next(one for one in game.lessons if one.step == drill.step)
    source, count, target = msgspec.structs.astuple(lesson.better[0])
    padded = [Move(source, count, target), Move(target, count, source)] * 10 + lesson.better
    game.lessons = [lesson, msgspec.structs.replace(lesson, better=padded)]
    assert len(drills.made_from(game)) == 1


def test_the_oldest_drills_make_way(player, drill, monkeypatch):
    monkeypatch.setattr(drills, "_MOST_TO_LEARN", player.drills.count())
    newer = coached(dealt_away(player)).game
    assert {one.game for one in player.drills.all()} == {newer}


def test_drills_follow_a_guest_and_are_exported_and_deleted(db):
    guest, owner = guests.create_guest(), account()
    game = coached(dealt_away(guest)).game
    guests.merge(guest, owner)
    assert {one["of_game"] for one in export(owner)["drills"]} == {game.public_id}
    delete_account(owner)
    assert not Drill.objects.exists()
