import shutil
import sqlite3
import stat
from contextlib import closing

import pytest
from django.apps import apps
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import override_settings

from game.accounts.guests import create_guest
from game.accounts.models import User
from game.accounts.sessions import identify
from game.play import log
from spider_site.backups import copying
from spider_site.config.data_folder import stored_secret_key
from tests.ops.operating import spider
from tests.ops.population import populate
from tests.support.live import LiveSite
from tools.harness.orm import orm_at
from tools.harness.players import account, solo_game
from tools.harness.sessions import open_session
from tools.harness.site import site_environment
from tools.harness.winning import ACTIONS


def sign_in(*players):
    return {open_session(player): player.pk for player in players}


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
            gone = account().pk
            User.objects.filter(pk=gone).delete()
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
            assert account().pk > gone
        assert {stat.S_IMODE((tmp_path / n).stat().st_mode) for n in ("out", "back")} == {0o600}

        # The session still holds, the game goes on, and new rows get new keys.
        with site, site.in_use():
            socket = site.game_socket(game, session=session)
            assert socket.play(ACTIONS[socket.state["seq"] :])["status"] == "won"
            assert solo_game(account()).pk > max(row["id"] for row in original["play_game"])
            with pytest.raises(CommandError, match="has players in it"):
                call_command("restore", tmp_path / "out")
            assert len(log.entries_of(game)) == len(ACTIONS)


@pytest.mark.cluster
def test_a_backup_of_a_running_site_is_one_moment(new_site, tmp_path, monkeypatch):
    site = new_site()
    game = solo_game(account())
    socket = site.game_socket(game, game.player)
    moves, copy_table = iter(ACTIONS), copying._copy_table

    def copy_while_playing(*arguments):
        copy_table(*arguments)
        socket.play([next(moves)])

    socket.play([next(moves)])
    monkeypatch.setattr(copying, "_copy_table", copy_while_playing)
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


def test_a_database_file_is_restored_with_its_write_ahead_log_and_its_key(tmp_path, migrated):
    with migrated("old", key="the old key") as old:
        connection.cursor().execute("PRAGMA wal_autocheckpoint = 0")
        sessions = sign_in(account(), create_guest())
        shutil.copytree(old, tmp_path / "killed")  # as a server that was killed leaves it
    (tmp_path / "killed/secret-key").write_text("the old key")
    with migrated("new", key="a new key"):
        call_command("restore", tmp_path / "killed/spider.sqlite3")
        assert identify(sessions) == sessions


@pytest.mark.parametrize("given", [False, True])
def test_a_backup_alone_brings_back_every_session_that_was_valid(tmp_path, migrated, given):
    with migrated("old", key="the old key"):
        sessions, robbed = sign_in(account(), create_guest()), account()
        ended = sign_in(robbed)
        robbed.set_password("another password")
        robbed.save()
        call_command("backup", tmp_path / "out")
    with migrated("new", key="a new key", given=given) as new:
        call_command("restore", tmp_path / "out")
        assert ("a new key" if given else stored_secret_key(new)) == settings.SECRET_KEY
        assert identify(sessions | ended) == sessions


def test_a_backup_that_is_put_in_the_databases_place_brings_its_key(tmp_path, migrated):
    (tmp_path / "new").mkdir()
    with migrated("old", key="the old key"):
        call_command("backup", tmp_path / "new/spider.sqlite3")
    assert stored_secret_key(tmp_path / "new") == "the old key"


def test_a_file_with_no_key_asks_for_it_or_brings_back_the_guests(tmp_path, migrated, capsys):
    with migrated("old", key="the old key") as old:
        guests, accounts = sign_in(create_guest()), sign_in(account())
    with migrated("new", key="a new key"):
        call_command("restore", old / "spider.sqlite3")
        assert "2 sessions in it were signed with a secret key" in capsys.readouterr().out
        with override_settings(SECRET_KEY="the old key"):
            assert identify(guests | accounts) == guests | accounts
    with migrated("other", key="a new key"):
        call_command("restore", old / "spider.sqlite3", key_lost=True)
        assert identify(guests | accounts) == guests


def test_a_damaged_database_is_not_taken_for_a_damaged_backup(tmp_path, migrated):
    with migrated() as folder:
        call_command("backup", tmp_path / "out")
    (folder / "spider.sqlite3").write_bytes(bytes(8192))
    refusal = spider(site_environment(folder), "manage", "restore", tmp_path / "out")
    assert "the database to restore into cannot be read" in refusal.stderr


def test_no_migration_or_restore_gives_a_deleted_players_key_again(tmp_path, migrated):
    with migrated("old"):
        gone = account().pk
        User.objects.all().delete()
        call_command("migrate", "accounts", "0002", verbosity=0)
        call_command("backup", tmp_path / "out")
    with migrated("new"):
        call_command("restore", tmp_path / "out")
        assert account().pk > gone


def test_an_empty_key_file_is_refused(tmp_path):
    (tmp_path / "secret-key").write_text("\n")
    with pytest.raises(ImproperlyConfigured, match="is empty"):
        stored_secret_key(tmp_path)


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
