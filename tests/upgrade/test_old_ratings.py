"""Races that a release rated keep their changes, although today's rules would give none."""

import pytest
from django.db import connection

from game.leaderboards import upkeep
from game.leaderboards.models import RatingChange
from game.play.models import Result
from tests.leaderboards.history import rows, table
from tests.ops.operating import spider
from tests.upgrade.test_upgrade import load, release, upgraded  # noqa: F401
from tools.harness.orm import orm_at

_CHANGES = "SELECT seat_id, mu_before, mu, sigma FROM leaderboards_ratingchange ORDER BY seat_id"


def run(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.fetchall() if cursor.description else None


def test_old_ratings_come_through_an_upgrade_and_a_rebuild(release, upgraded):  # noqa: F811
    load(release, upgraded.env)
    with orm_at(upgraded.env):
        before = run(_CHANGES)
        run("DELETE FROM moderation_fastgame")  # the recorder's instant games, which would be held
        run("UPDATE leaderboards_ratingchange SET races = 5 WHERE mu > mu_before")
    assert spider(upgraded.env | {"SPIDER_BACKUPS": ""}, "manage", "migrate").returncode == 0

    with orm_at(upgraded.env):
        winner, loser = RatingChange.objects.order_by("-mu")
        assert Result.objects.get(game=loser.game).moves < 10
        upkeep.rebuild()
        assert run(_CHANGES) == [pytest.approx(change) for change in before]
        assert RatingChange.objects.get(seat=loser.seat_id).basis == loser.basis
        listed = [(row.player.pk, row.provisional) for row in rows(table("rating"))]
        assert listed == [(winner.racer, False), (loser.racer, True)]
