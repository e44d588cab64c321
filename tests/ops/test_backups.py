import sqlite3
import stat
from contextlib import closing

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from game.accounts.models import User
from spider_site import backups
from tests.ops.operating import spider
from tests.ops.population import populate
from tests.support.live import LiveSite
from tests.support.players import account, solo_game
from tests.support.winning import ACTIONS
from tools.harness.orm import orm_at
from tools.harness.site import site_environment


def everything():
    """Every row of every table, bar the record of migrations, which each database makes itself."""
    models = {one._meta.db_table: one for one in apps.get_models(include_auto_created=True)}
    tables = set(connection.introspection.table_names()) - {"django_migrations"}
    rows = {table: models[table]._base_manager.order_by("pk").values() for table in tables}
    return {table: list(found) for table, found in rows.items()}


@pytest.mark.cluster
def test_every_table_goes_from_sqlite_to_postgresql_and_back(
    tmp_path, new_stores, django_db_blocker
):
    site = LiveSite(tmp_path / "postgres", new_stores())
    with django_db_blocker.unblock():
        with orm_at(site_environment(tmp_path)):
            call_command("migrate", verbosity=0)
            game, session = populate()
            original = everything()
            call_command("backup", tmp_path / "out")
        assert [table for table, rows in original.items() if not rows] == []

        assert spider(site.env, "manage", "restore", tmp_path / "out").stderr == ""
        with orm_at(site.env):
            assert everything() == original
            call_command("backup", tmp_path / "back")
        with orm_at(site_environment(tmp_path, {"DATABASE_URL": f"sqlite:///{tmp_path}/new"})):
            call_command("restore", tmp_path / "back")
            assert everything() == original
        assert {stat.S_IMODE((tmp_path / n).stat().st_mode) for n in ("out", "back")} == {0o600}

        # The session still holds, the game goes on, and new rows get new keys.
        with site, site.in_use():
            socket = site.game_socket(game, session=session)
            assert socket.play(ACTIONS[socket.state["seq"] :])["status"] == "won"
            assert solo_game(account()).pk > max(row["id"] for row in original["play_game"])
            with pytest.raises(CommandError, match="has players in it"):
                call_command("restore", tmp_path / "out")
            assert game.entries.count() == len(ACTIONS)


@pytest.mark.cluster
def test_a_backup_of_a_running_site_is_one_moment(new_site, tmp_path, monkeypatch):
    site = new_site()
    game = solo_game(account())
    socket = site.game_socket(game, game.player)
    moves, copy_table = iter(ACTIONS), backups._copy_table

    def copy_while_playing(*arguments):
        copy_table(*arguments)
        socket.play([next(moves)])

    socket.play([next(moves)])
    monkeypatch.setattr(backups, "_copy_table", copy_while_playing)
    call_command("backup", tmp_path / "out")
    assert game.entries.count() > 20
    with closing(sqlite3.connect(tmp_path / "out")) as backup:
        assert backup.execute("SELECT seq FROM play_entry").fetchall() == [(1,)]


def test_a_backup_from_an_earlier_version_is_migrated(tmp_path, django_db_blocker):
    with django_db_blocker.unblock():
        with orm_at(site_environment(tmp_path)):
            call_command("migrate", "accounts", verbosity=0)
            name = account().username
        with orm_at(site_environment(tmp_path, {"DATABASE_URL": f"sqlite:///{tmp_path}/new"})):
            call_command("restore", tmp_path / "spider.sqlite3")
            assert solo_game(User.objects.get()).player.username == name


def test_a_backup_never_overwrites_a_file(db, tmp_path):
    (tmp_path / "precious").write_text("precious")
    with pytest.raises(CommandError, match="already exists"):
        call_command("backup", tmp_path / "precious")
    assert (tmp_path / "precious").read_text() == "precious"


def test_what_is_not_a_backup_of_this_version_is_refused(tmp_path, django_db_blocker):
    (tmp_path / "text").write_text("not a database, though long enough to pass for one" * 10)
    (tmp_path / "empty").touch()
    with closing(sqlite3.connect(tmp_path / "later")) as later:
        later.executescript(
            "CREATE TABLE django_migrations (id, app, name, applied);"
            "INSERT INTO django_migrations VALUES (1, 'accounts', '9999_future', NULL)"
        )
    complaints = {
        "absent": "No such file",
        "text": "not a database",
        "empty": "not a back-up",
        "later": "later version",
    }
    with django_db_blocker.unblock(), orm_at(site_environment(tmp_path)):
        for name, complaint in complaints.items():
            with pytest.raises(CommandError, match=complaint):
                call_command("restore", tmp_path / name)
        assert User._meta.db_table not in connection.introspection.table_names()
