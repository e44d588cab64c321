"""The back-ups that nobody has to ask for, and the starts that are refused to protect data."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.test import override_settings
from django.utils import timezone

from spider_site.backups import BackupError, automatic, making
from spider_site.config.data_folder import stored_secret_key
from spider_site.database import schema
from tests.ops.operating import spider
from tools.harness.players import account
from tools.harness.processes import wait_until
from tools.harness.site import site_environment


def names():
    return [path.name.removesuffix(".sqlite3") for path in automatic.stored()]


def players_in(file):
    with closing(sqlite3.connect(file)) as database:
        return [name for (name,) in database.execute("SELECT username FROM accounts_user")]


@pytest.fixture
def quick_backups(monkeypatch, clock):
    """Files of 1,000 bytes, dated by the test's clock."""

    def back_up(path):
        path.write_bytes(bytes(1000))
        os.utime(path, (timezone.now().timestamp(),) * 2)

    monkeypatch.setattr(automatic, "back_up", back_up)
    monkeypatch.setattr(automatic, "database_bytes", lambda: 1000)


def test_a_site_with_no_worker_backs_up_soon_after_it_starts(new_site):
    new_site().stop()
    name = account().username
    site = new_site(SPIDER_BACKUPS="")
    [file] = wait_until(lambda: list(site.data_dir.glob("backups/*.sqlite3")), "a back-up", 120)
    assert players_in(file) == [name]


def test_one_a_day_is_made_and_a_week_and_a_month_of_weeks_are_kept(migrated, clock, quick_backups):
    with migrated():
        automatic.make_before_upgrade()
        (automatic.folder() / "mine.sqlite3").touch()
        for _ in range(45 * 4):  # from Wednesday 17 June to Saturday 1 August
            automatic.make_daily_if_due()
            clock.advance(hours=6)
        days = [31, 30, 29, 28, 27, 26, 25, 20, 13, 6]
        assert names() == [f"2026-07-{day:02}-daily" for day in days]
        assert (automatic.folder() / "mine.sqlite3").exists()


def test_backups_that_were_copied_back_keep_their_order(migrated, clock, quick_backups):
    with migrated():
        for _ in range(3):
            automatic.make_daily_if_due()
            clock.advance(days=1, hours=12)
        made = automatic.stored()
        for path in made:  # the latest is copied first
            clock.advance(seconds=1)
            os.utime(path, (timezone.now().timestamp(),) * 2)
        assert automatic.stored() == made
        assert automatic.daily_is_due()


def test_a_backup_dated_by_a_wrong_clock_does_not_stop_later_ones(migrated, clock, quick_backups):
    with migrated():
        automatic.make_daily_if_due()
        clock.advance(days=-365)
        assert automatic.make_daily_if_due().exists()
        assert automatic.make_daily_if_due() is None


def test_on_a_tight_disk_the_oldest_make_way_but_never_the_latest(
    migrated, clock, quick_backups, monkeypatch
):
    room = SimpleNamespace(total=5000)

    def disk_usage(_):
        return SimpleNamespace(total=room.total, free=room.total - 1000 * len(names()))

    monkeypatch.setattr(shutil, "disk_usage", disk_usage)
    with migrated():
        for _ in range(6):
            automatic.make_daily_if_due()
            clock.advance(days=1)
        kept = [f"2026-06-{day}-daily" for day in (22, 21, 20, 19)]
        assert names() == kept
        room.total = 2500
        with pytest.raises(BackupError, match="1 MB more free"):
            automatic.make_daily_if_due()
        assert names() == kept


def test_a_draft_left_by_a_crash_is_deleted(migrated):
    with migrated():
        draft = automatic.folder() / f"{making.DRAFT_PREFIX}old"
        draft.mkdir(parents=True)
        os.utime(draft, ((timezone.now() - timedelta(days=1)).timestamp(),) * 2)
        made = automatic.make_daily_if_due()
        assert list(automatic.folder().iterdir()) == [made]


def test_an_upgrade_that_fails_each_time_keeps_its_first_backup(migrated, clock, quick_backups):
    with migrated():
        first = automatic.make_before_upgrade()
        MigrationRecorder(connection).record_applied("accounts", "half_way")
        for _ in range(5):
            clock.advance(days=1)
            last = automatic.make_before_upgrade()
        assert automatic.stored() == [last, first]


def test_nothing_is_migrated_without_a_backup(migrated, monkeypatch):
    with migrated():
        call_command("migrate", verbosity=0)
        assert names() == []
        monkeypatch.setattr(automatic, "database_bytes", lambda: 10**18)
        with pytest.raises(CommandError, match="nothing was migrated"):
            call_command("migrate", "puzzles", "zero", verbosity=0)
        assert schema.is_up_to_date()


@pytest.mark.parametrize("command", ["serve --port 0", "manage migrate", "manage worker"])
def test_a_later_versions_database_is_refused(migrated, command):
    with migrated() as folder:
        MigrationRecorder(connection).record_applied("play", "9999_future")
    refusal = spider(site_environment(folder), *command.split())
    assert refusal.returncode != 0
    assert "a later version of Spider made this database" in refusal.stderr


@pytest.mark.parametrize("left", [None, bytes(8192)], ids=["gone", "damaged"])
def test_a_site_that_lost_its_database_says_how_to_restore_it(migrated, left):
    with migrated() as folder:
        backup = automatic.make_daily_if_due()
    (folder / "spider.sqlite3").unlink()
    if left:
        (folder / "spider.sqlite3").write_bytes(left)
    refusal = spider(site_environment(folder), "serve", "--port", "0")
    assert (refusal.returncode, f"spider manage restore {backup}" in refusal.stderr) == (2, True)


def test_a_lost_secret_key_comes_back_from_the_latest_backup(migrated, clock):
    with migrated() as folder:
        for key in ("an earlier key", "the key in use"):
            clock.advance(days=2)
            with override_settings(SECRET_KEY=key):
                automatic.make_daily_if_due()
    (folder / "secret-key").unlink(missing_ok=True)
    assert stored_secret_key(folder) == "the key in use"


def test_closing_the_terminal_leaves_everything_in_the_databases_own_file(new_site, tmp_path):
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # the tests may run under nohup
    site = new_site(DATABASE_URL="", REDIS_URL="")
    signal.signal(signal.SIGHUP, inherited)
    name = account().username
    site.process.send_signal(signal.SIGHUP)
    assert site.process.wait(60) == 0
    copy = tmp_path / "copy"
    # By another process: closing the file here would drop this one's SQLite locks on it.
    assert os.spawnlp(os.P_WAIT, "cp", "cp", site.data_dir / "spider.sqlite3", copy) == 0
    assert players_in(copy) == [name]
