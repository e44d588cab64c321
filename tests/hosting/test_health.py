import shutil
from datetime import timedelta
from importlib.metadata import version
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core import mail
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from game.hosting.models import Observation
from game.hosting.observing import note_worker
from game.moderation.models import Report
from spider_site.backups import automatic, scheduling
from spider_site.cli import main
from spider_site.health.activity import by_day
from spider_site.health.disk import watch_disk
from spider_site.health.findings import findings
from tests.accounts.visitors import member
from tools.harness.players import account, play, solo_game
from tools.harness.processes import free_port

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def disk(settings, tmp_path, monkeypatch):
    settings.SPIDER_DATA_DIR = tmp_path
    usage = SimpleNamespace(total=10**10, free=5 * 10**9)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    return usage


def in_trouble():
    return {one.part for one in findings() if one.is_trouble}


def test_the_admin_and_the_command_say_what_waits_and_who_played(administrator):
    player = account()
    for actions in ([["deal"], ["stop"]], [["deal"], ["stop"]], [["stop"]]):
        play(solo_game(player), actions)
    Report.objects.create(reporter=account(), player=player)
    page = administrator.get("/admin/").text
    assert 'report/">Reported players and games</a> <strong>1<' in page
    assert "4.7\xa0GB free" in page
    assert [sum(column) for column in list(zip(*by_day(), strict=True))[2:]] == [2, 3]

    call_command("check", stdout=(printed := StringIO()))
    for words in (
        "Waiting for a moderator: Reported players and games: 1.",
        "Back-up needs attention: There is none yet.",
        "Worker needs attention: None has run yet.",
        "Disk: 4.7",
        "players 1, games",
    ):
        assert words in printed.getvalue()


def test_a_moderator_is_told_nothing_of_the_machine():
    (moderator := Client()).force_login(member("Mod", is_staff=True))
    page = moderator.get("/admin/").text
    assert ("No report or held result" in page, "GB free" in page) == (True, False)
    assert moderator.post("/admin/test-mail/", {"to": "a@example.org"}).status_code == 403


def test_a_silent_worker_and_an_old_back_up_are_trouble():
    note_worker()
    automatic.folder().mkdir()
    (fresh := automatic.folder() / f"{timezone.now():%F}-daily.sqlite3").touch()
    assert in_trouble() == set()
    Observation.objects.update(at=timezone.now() - timedelta(minutes=3))
    fresh.rename(fresh.with_name("2020-01-01-daily.sqlite3"))
    assert in_trouble() == {"Worker", "Back-up"}


def test_the_administrator_is_told_of_a_full_disk_and_a_failed_back_up_until_they_end(
    administrator, disk, monkeypatch
):
    def told():
        page = administrator.get("/").text
        return [title for title in ("The disk is nearly", "The back-up failed") if title in page]

    disk.free = 10**6
    watch_disk()
    with pytest.raises(SystemExit):
        call_command("backup", if_due=True)
    assert told() == ["The disk is nearly", "The back-up failed"]
    assert "MB more free" in administrator.get("/admin/").text

    disk.free = disk.total
    watch_disk()
    assert told() == ["The back-up failed"]
    monkeypatch.setattr(automatic, "back_up", lambda path: path.touch())
    call_command("backup", if_due=True)
    assert told() == []


def test_a_back_up_that_is_killed_has_failed(administrator, monkeypatch):
    monkeypatch.setattr(scheduling, "_process", SimpleNamespace(poll=lambda: -9))
    monkeypatch.setattr(scheduling, "daily_is_due", lambda: False)
    scheduling.start_daily_if_due()
    assert "It failed: signal 9 ended it." in administrator.get("/admin/").text


def test_the_test_mail_is_sent_or_its_fault_is_shown(administrator, settings):
    def answer(to):
        return administrator.post("/admin/test-mail/", {"to": to}, follow=True).text

    assert "took the message" in answer("host@example.org")
    assert "valid email address" in answer("host")
    assert [sent.to for sent in mail.outbox] == [["host@example.org"]]
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    assert "Connection refused" in answer("host@example.org")


def test_the_command_gives_its_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"spider {version('spider')}\n"
