"""Fills a database through a release's own code, and keeps it as text beside this file.

Run it from a built checkout of that release, whose code and test helpers it then imports:

    PYTHONPATH=. python path/to/record_release.py

It is written for the latest release recorded here. Git has the versions for earlier ones.
"""

# ruff: noqa: E402

import json
import os
import re
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

import pytest
from allauth.account.models import EmailAddress
from django.conf import global_settings, settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client
from django.test.utils import setup_test_environment

from game.accounts.guests import create_guest
from game.accounts.models import User
from game.analysis import jobs
from game.analysis.models import Job
from game.clubs import live_matches, membership
from game.dailies import attempts, days
from game.leaderboards import upkeep
from game.play.models import Game
from game.races import chat, lifecycle, lobby, matches
from game.races.models import Race
from game.social import relations
from tests.analysis.work import run_tasks
from tests.clubs.staging import member, play_a_day
from tests.ladder.climbing import beat
from tests.puzzles import staging as puzzles
from tests.races.staging import connect, finish
from tests.support.clock import Clock
from tools.harness import winning
from tools.harness.orm import orm_at
from tools.harness.players import (
    game_in,
    let_time_pass,
    play,
    room,
    running_race,
    solo_game,
    start_run,
)
from tools.harness.postgres import Postgres, postgres_program
from tools.harness.sessions import open_session
from tools.harness.winning import ACTIONS

PASSWORD = "eight legs and a web"
# For what would otherwise lapse between the recording and the test.
FAR_OFF = datetime(2126, 1, 1, tzinfo=UTC)


def fill():
    ada, zoe, cy = (User.objects.create_user(n, password=PASSWORD) for n in ("Ada", "Zoë", "cy"))
    guest = create_guest()
    EmailAddress.objects.create(user=ada, email="ada@example.org", verified=True, primary=True)
    User.objects.filter(pk=ada.pk).update(email="ada@example.org", preferences={"theme": "dark"})
    relations.follow(ada.pk, zoe.pk)
    relations.block(cy.pk, zoe.pk)

    won = solo_game(ada)
    play(won, ACTIONS)
    lost = solo_game(guest)
    play(lost, [*ACTIONS[:3], ["undo"], ["hint"], ["pause"], ["resume"], ["stop"]])
    rated = finish(running_race(zoe, ada, guest, rated=True, public=True), zoe)
    series = _series(ada, zoe, winners=[ada, zoe, ada])
    winning.rig(days.daily_for(datetime.now(UTC).date(), 1).deal)
    daily = attempts.attempt_today(zoe, 1)
    play(daily, ACTIONS)
    lost.refresh_from_db()
    coached = jobs.ask_for_study(guest, lost, Job.Kind.COACH)
    run_tasks()
    job = jobs.ask_for_study(ada, lost, Job.Kind.REVIEW)

    match = finish(running_race(cy, guest, rounds=3, goal=1), guest)
    anytime = room(ada, cy, days=7)
    play(start_run(anytime, cy), [*ACTIONS[:20], ["stop"]])
    club = _club(ada, zoe, guest)
    ladder = beat(guest)
    imported = _imported(cy)
    puzzle_tries = _puzzle_tries(solver=ada, other=guest)

    racing = running_race(ada, cy, rated=True)
    unfinished = {"Ada": game_in(racing, ada), "cy": game_in(racing, cy)}
    unfinished |= {"Zoë": solo_game(zoe), "guest": solo_game(guest)}
    for game in unfinished.values():
        play(game, ACTIONS[:10])
    upkeep.catch_up()

    players = {"Ada": ada, "Zoë": zoe, "cy": cy, "guest": guest}
    sessions = {name: open_session(player) for name, player in players.items()}
    Session.objects.update(expire_date=FAR_OFF)
    Job.objects.update(expires_at=FAR_OFF)
    Race.objects.filter(pk=racing.pk).update(deadline=FAR_OFF)
    Game.objects.filter(seat__race=racing).update(deadline=FAR_OFF)
    Race.objects.filter(pk=anytime.pk).update(closes_at=FAR_OFF, deadline=FAR_OFF)

    addresses = [
        *(f"/games/{game.public_id}/record.json" for game in (won, lost, imported)),
        *(f"/games/{game.public_id}/replay.json" for game in (lost, imported)),
        *(f"/api/v1/races/{race.code}/" for race in (rated, *series, match, ladder)),
        *(f"/api/v1/matches/{race.code}/" for race in (series[0], match)),
        f"/jobs/{coached.pk}/",
        *(f"/api/v1/leaderboards/?by={metric}" for metric in ("time", "streak", "rating")),
        "/api/v1/players/Ada/",
        "/api/v1/players/Ada/games/",
    ]
    return {
        "password": PASSWORD,
        "sessions": sessions,
        "unfinished": {name: game.public_id for name, game in unfinished.items()},
        "racing": racing.code,
        "series": series[-1].code,
        "day": daily.started_at.date().isoformat(),
        "job": str(job.pk),
        "match": match.code,
        "anytime": anytime.code,
        "club": club.code,
        "season": f"{club.deals.get().month:%Y-%m}",
        "planned": club.matches.get().pk,
        "puzzles": puzzle_tries,
        "answers": {address: Client().get(address).json() for address in addresses},
    }


def _series(host, other, winners):
    races = [finish(running_race(host, other), winners[0])]
    chat.say(races[0].pk, other.pk, "Bien joué 🕷 '; --")
    for winner in winners[1:]:
        connect(races[-1], host, other)
        race = matches.open_rematch(races[-1].pk, host.pk)
        winning.rig(race.deal)
        lobby.start(race.pk, host.pk)
        let_time_pass(race, lifecycle.COUNTDOWN)
        races.append(finish(race, winner))
    return races


def _club(owner, other, guest):
    """Its one deal was played in a month that has ended."""
    with pytest.MonkeyPatch.context() as patch:
        clock = Clock(patch)
        club = membership.create_club(owner, name="Chez « Ada »", zone="Europe/Paris")
        membership.join(club, other)
        membership.join(club, guest, "Gus")
        play_a_day(club, clock, guest, owner)
    live_matches.plan(member(club, other), "sprint", FAR_OFF)
    return club


def _imported(player):
    record = {"format": 1, "suits": 1, "seed": winning.SEED, "actions": ACTIONS[:30]}
    _browser_of(player).post("/games/import/", {"record": json.dumps(record)})
    return player.games.get(mode=Game.Mode.IMPORTED)


def _puzzle_tries(solver, other):
    """A solved puzzle, a missed one and one under way, with what their pages showed."""
    tries = [
        (solver, puzzles.staged("KH"), puzzles.SOLUTION),
        (other, puzzles.staged("KH"), puzzles.WRONG),
        (other, puzzles.staged("QH"), puzzles.SOLUTION[:1]),
    ]
    for player, puzzle, line in tries:
        puzzles.Solver(player).send(puzzle, line)
    return [
        {
            "player": "guest" if player.is_guest else player.username,
            "address": puzzle.get_absolute_url(),
            "page": puzzles.Solver(player).open(puzzle),
        }
        for player, puzzle, _ in tries
    ]


def _browser_of(player):
    browser = Client()
    browser.cookies[settings.SESSION_COOKIE_NAME] = open_session(player)
    return browser


def record(folder, scratch):
    folder.mkdir(exist_ok=True)
    with orm_at({"SPIDER_DATA_DIR": scratch}):
        call_command("migrate", verbosity=0)
        facts = fill()
        call_command("backup", backup := Path(scratch, "backup"))
    (folder / "facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n")
    with closing(sqlite3.connect(backup)) as database:
        (folder / "sqlite.sql").write_text("\n".join(database.iterdump()) + "\n")
    with Postgres() as postgres:
        url = postgres.new_database()
        with orm_at({"SPIDER_DATA_DIR": scratch, "DATABASE_URL": url}):
            call_command("restore", backup)
        command = [postgres_program("pg_dump"), "--inserts", "--no-owner", url]
        dump = subprocess.check_output(command, text=True)
    # Less the comments, and the commands that only psql knows.
    (folder / "postgresql.sql").write_text(re.sub(r"(?m)^(--.*|\\.*|)\n", "", dump))


if __name__ == "__main__":
    setup_test_environment()
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS  # as on a real site
    release = subprocess.check_output(["git", "rev-parse", "--short=7", "HEAD"], text=True).strip()
    with tempfile.TemporaryDirectory() as scratch:
        record(Path(__file__).with_name(release), scratch)
