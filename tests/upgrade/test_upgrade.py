"""What a release stored opens whole in today's code. `record_release.py` makes the dumps."""

import json
import re
import sqlite3
from contextlib import closing, contextmanager
from io import StringIO
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection

from game.accounts.models import User
from game.leaderboards import upkeep
from game.leaderboards.models import Standing
from game.moderation.voids_and_bans import set_voided
from game.play import log, old_games, replays
from game.play.cast import BOTS
from game.play.models import Deal, Entry, Game, PackedLog, Result
from game.play.presenting import game_snapshot
from game.races import matches, placing
from game.races.models import Race
from game.races.spectating import standing
from tests.analysis.work import run_tasks
from tests.ops.operating import spider
from tests.support.live import LiveSite
from tools.harness.orm import orm_at
from tools.harness.players import play, start_run
from tools.harness.winning import ACTIONS

ANY_PACE = {"DJANGO_SETTINGS_MODULE": "tests.support.any_pace"}
RELEASES = sorted(dump.parent for dump in Path(__file__).parent.glob("*/sqlite.sql"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def upgraded(tmp_path, new_stores, django_db_blocker):
    """Today's site. It has not started, and its database is empty."""
    with django_db_blocker.unblock():
        yield LiveSite(tmp_path, ANY_PACE | new_stores())


def load_sqlite(release, path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript((release / "sqlite.sql").read_text())


def load(release, env):
    if url := env.get("DATABASE_URL"):
        with psycopg.connect(url) as database:
            database.execute((release / "postgresql.sql").read_bytes())
    else:
        load_sqlite(release, Path(env["SPIDER_DATA_DIR"], "spider.sqlite3"))


def stored_rows(env):
    with orm_at(env), connection.cursor() as cursor:
        tables = {}
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            columns = [column[0] for column in cursor.description]
            tables[table] = [dict(zip(columns, row, strict=True)) for row in cursor.fetchall()]
        return tables


def cut_to(before, after):
    """`after`, less the keys that a later release has added."""
    if isinstance(before, dict) and isinstance(after, dict):
        return {key: cut_to(before[key], after[key]) for key in before if key in after}
    if isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
        return [cut_to(*pair) for pair in zip(before, after, strict=True)]
    return after


def with_old_columns(row):
    """A migrated race, with what the columns that it has lost would say."""
    race = Race.objects.get(pk=row["id"])
    first, following = race.match.races.earliest("pk"), matches.following(race)
    assert race.match.code == first.code
    assert race.format_name.startswith("club") == (
        hasattr(race, "club_deal") or first.club_matches.exists()
    )
    assert (race.format_name == "ladder") == hasattr(race, "ladder")
    return row | {
        "kind": {"club_match": "hosted", "ladder": "ghost"}.get(race.format_name, race.format_name),
        "quick": race.format.is_queue,
        "series_id": None if race == first else first.pk,
        "rounds": race.match.rounds,
        "final": race.final,
        "rematch_id": following and following.pk,
    }


@contextmanager
def serving(release, site):
    """Checks that the site still answers as the release did."""
    facts = SimpleNamespace(**json.loads((release / "facts.json").read_text()))
    with site, site.in_use():
        # The recorder plays in an instant, so its wins were flagged as too fast, and are now held.
        assert json.loads(site.get("/api/v1/leaderboards/")[1])["rows"] == []
        for result in Result.objects.filter(held=True):
            set_voided(result, False)
        upkeep.sweep()
        for address, answer in facts.answers.items():
            assert cut_to(answer, json.loads(site.get(address)[1])) == answer, address
        yield facts


def play_on(site, facts, name, actions=ACTIONS[10:]):
    game = Game.objects.get(public_id=facts.unfinished[name])
    socket = site.game_socket(game, session=facts.sessions[name])
    assert socket.snapshot["yours"]
    return socket.play(actions)


def test_a_released_database_is_migrated_whole_and_play_goes_on(release, upgraded):
    load(release, upgraded.env)
    before = stored_rows(upgraded.env)
    assert spider(upgraded.env | {"SPIDER_BACKUPS": ""}, "manage", "migrate").returncode == 0
    [backup] = upgraded.data_dir.glob("backups/*-before-upgrade-*.sqlite3")
    saved = stored_rows(upgraded.env | {"DATABASE_URL": f"sqlite:///{backup}"})
    assert {table: len(saved[table]) for table in before} == {t: len(r) for t, r in before.items()}
    after = stored_rows(upgraded.env)
    flagged = {row["result_id"] for row in before.pop("moderation_fastgame")}
    assert {row["game_id"] for row in after["play_result"] if row["held"]} == flagged
    with orm_at(upgraded.env):
        after["races_race"] = [with_old_columns(row) for row in after["races_race"]]
    events = {row["id"]: row for row in after["events_event"]}
    after["clubs_clubmatch"] = [events[row["event_id"]] | row for row in after["clubs_clubmatch"]]
    before["dailies_daily"] = before.pop("leaderboards_daily")
    [daily_type] = (row for row in before["django_content_type"] if row["model"] == "daily")
    daily_type["app_label"] = "dailies"  # under the same key, so its permissions follow it
    for tally in before["leaderboards_tally"]:  # the streak is now read from the games
        del tally["daily_streak"], tally["best_daily_streak"], tally["daily_won_on"]
    bots = {row["id"]: BOTS[row["bot"]] for row in after["play_game"] if row["bot"]}
    for row in after["play_game"]:  # it held only the bot's level
        row["bot"] = row["bot"] and bots[row["id"]].level
    for seat in before["races_seat"]:
        if seat.get("nickname") and seat["ghost_id"] in bots:
            assert bots[seat["ghost_id"]].name == seat["nickname"]
    for table, rows in before.items():
        kept = [cut_to(rows[0], row) for row in after[table]] if rows else []
        assert [row for row in rows if row not in kept] == [], table

    with serving(release, upgraded) as facts:
        cookie = f"sessionid={facts.sessions['Ada']}"
        assert 'data-theme="dark"' in upgraded.get("/accounts/", Cookie=cookie)[1]
        form = {"login": "zoë", "password": facts.password}
        assert upgraded.post("/accounts/login/", "", **form).status == 302

        assert play_on(upgraded, facts, "guest")["status"] == "won"
        assert play_on(upgraded, facts, "Zoë")["status"] == "won"
        play_on(upgraded, facts, "cy", [["stop"]])
        play_on(upgraded, facts, "Ada")
        seats = json.loads(upgraded.get(f"/api/v1/races/{facts.racing}/")[1])["seats"]
        gains = {s["player"]["name"]: s["rating"]["after"] > s["rating"]["before"] for s in seats}
        assert gains == {"Ada": True, "cy": False}

        room = upgraded.socket(f"/ws/races/{facts.series}/").expect("room")
        assert {row["player"]["name"]: row["wins"] for row in room["table"]} == {"Ada": 2, "Zoë": 1}
        assert room["race"]["match"]["round"] == 3
        assert [seat["mark"] for seat in room["seats"]] == [1, 2]
        match = json.loads(upgraded.get(f"/api/v1/matches/{facts.series}/")[1])
        table = [(row["player"]["name"], row["points"]) for row in match["standings"]]
        assert (len(match["rounds"]), table) == (3, [("Ada", 4), ("Zoë", 2)])
        daily = json.loads(upgraded.get(f"/api/v1/daily/{facts.day}/")[1])
        assert [row["player"]["name"] for row in daily["rows"]] == ["Zoë"]
        assert json.loads(upgraded.get("/api/v1/players/Zo%C3%AB/")[1])["best_daily_streak"] == 1
        calendar = page_for(upgraded, facts, "Zoë", f"/daily/{facts.day}/")
        assert f'{facts.day}/?suits=1" aria-current="date" class="won_first_time"' in calendar

        run_tasks()  # not by a whole worker, which would first forget a job as old as the dump
        assert json.loads(upgraded.get(f"/jobs/{facts.job}/")[1])["status"] == "done"

        if release.name != "d0edb17":  # which had none of these
            check_next_round_opens(upgraded, facts)
            check_second_run_is_placed(upgraded, facts)
            check_club(upgraded, facts)
            check_ladder_and_puzzles(upgraded, facts)


def page_for(site, facts, name, address):
    status, text = site.get(address, Cookie=f"sessionid={facts.sessions[name]}")
    assert status == 200, address
    return text


def check_next_round_opens(site, facts):
    address = site.post(f"/races/{facts.match}/rematch/", facts.sessions["cy"]).headers["Location"]
    room = site.socket(f"/ws{address}").expect("room")
    assert (room["race"]["match"]["round"], room["race"]["match"]["rounds"]) == (2, 3)
    assert [row["points"] for row in room["table"]] == [2, 0]


def check_second_run_is_placed(site, facts):
    race = Race.objects.get(code=facts.anytime)
    play(start_run(race, User.objects.get(username="Ada")), ACTIONS)
    matches.close(race.pk, race.host_id)
    seats = json.loads(site.get(f"/api/v1/races/{race.code}/")[1])["seats"]
    assert [(seat["player"]["name"], seat["place"]) for seat in seats] == [("Ada", 1), ("cy", 2)]


def check_club(site, facts):
    club = page_for(site, facts, "guest", f"/clubs/{facts.club}/")
    assert "Chez « Ada »" in club
    assert f"/matches/{facts.planned}/match.ics" in club
    season = page_for(site, facts, "Zoë", f"/clubs/{facts.club}/season/?month={facts.season}")
    assert re.findall(r"Gus|Ada(?! »)", season.partition("<tbody>")[2])[:2] == ["Gus", "Ada"]


def check_ladder_and_puzzles(site, facts):
    assert page_for(site, facts, "guest", "/ladder/").count("Won 1 of 1") == 1
    for tried in facts.puzzles:
        text = page_for(site, facts, tried["player"], tried["address"])
        page = json.loads(re.search(r'<script id="puzzle"[^>]*>(.*?)</script>', text)[1])
        assert cut_to(tried["page"], page) == tried["page"]


def all_that_games_show():
    """Every finished game's replay, record and table, and the places of every race."""
    games = log.games().filter(ended_at__isnull=False).order_by("pk")
    shown = [
        (replays.recording(game), replays.record(game), game_snapshot(game, state, yours=True))
        for game, state in log.load(games)
    ]
    for race in Race.objects.filter(starts_at__isnull=False, ended_at__isnull=False).order_by("pk"):
        states = placing.seat_states(race).items()
        shown += [
            (one.milestones, standing(n, race.phase, one, one.checkpoint)) for n, one in states
        ]
    call_command("rebuild_leaderboards", stdout=StringIO())
    tables = Standing.objects.order_by("table", "player").values_list("table", "player", "value")
    return shown, list(tables), list(Deal.objects.order_by("pk").values_list("solution"))


def test_packing_a_released_database_changes_nothing_even_if_interrupted(
    release, upgraded, monkeypatch
):
    load(release, upgraded.env)
    monkeypatch.setattr(old_games, "_BATCH", 2)
    with orm_at(upgraded.env):
        call_command("migrate", verbosity=0)
        before, ended = all_that_games_show(), Entry.objects.filter(game__ended_at__isnull=False)
        games, live = ended.filter(seq=1).count(), Entry.objects.count() - ended.count()
        assert next(old_games.pack_in_batches()) == (2, [])
        assert all_that_games_show() == before

        call_command("pack_games", "--shrink", stdout=(output := StringIO()))
        assert output.getvalue() == f"packed: {games - 2}\n"
        assert (PackedLog.objects.count(), Entry.objects.count()) == (games, live)
        assert all_that_games_show() == before


def test_a_released_backup_is_restored(release, upgraded, tmp_path):
    load_sqlite(release, tmp_path / "backup")
    assert spider(upgraded.env, "manage", "restore", tmp_path / "backup").stderr == ""
    with serving(release, upgraded) as facts:
        assert play_on(upgraded, facts, "guest")["status"] == "won"
