"""The two recipes for one machine, as docs/hosts/start.md gives them."""

import subprocess

import pytest

from tests.ops.recipes import RECIPES, Docker, Release, Systemd, program
from tools.catalogues import ROOT
from tools.harness.processes import wait_until

pytestmark = pytest.mark.cluster

LATER = Release(settings="tests.ops.later_release.settings")


@pytest.mark.parametrize("recipe", [Systemd, Docker])
def test_a_site_is_started_upgraded_taken_back_and_copied(recipe, tmp_path):
    with recipe(tmp_path, SPIDER_WORKER="false") as server:
        server.follow("start")
        server.manage("check", "--deploy", "--fail-level=INFO")
        browser = server.browser()
        game = browser.current_game()
        assert browser.deal_a_row(game) == 1

        server.upstream = LATER
        server.follow("upgrade")
        assert "[X] 0001_initial" in server.manage("showmigrations", "later_release")
        assert browser.deal_a_row(game) == 2

        server.follow("go back")
        assert "later_release" not in server.manage("showmigrations")
        assert browser.deal_a_row(game) == 2  # as the same guest, on the game as it was
        assert len(list(tmp_path.rglob("undone.*/spider.sqlite3"))) == 1

        daily = wait_until(lambda: next(tmp_path.rglob("*-daily.sqlite3"), None), "a back-up", 300)
        server.follow("copy")
        copy = server.elsewhere / "spider-backups" / daily.name
        assert (copy.read_bytes(), copy.stat().st_mode & 0o077) == (daily.read_bytes(), 0)
    assert "Traceback" not in server.log.read_text()


def test_only_the_proxy_is_published(tmp_path):
    with Docker(tmp_path) as server:
        server.type(f"cd {RECIPES}")
        server.type("cp spider.env .env")
        assert [name for name, one in server.services().items() if "ports" in one] == ["proxy"]


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    """It only warns of a misspelt key, and it looks for the program."""
    Release().install(tmp_path / "bin/spider")
    unit = tmp_path / "spider.service"
    unit.write_text((ROOT / RECIPES / unit.name).read_text().replace("/opt/spider", str(tmp_path)))
    analyze = program("systemd-analyze", "`apt install systemd`")
    done = subprocess.run([analyze, "verify", "--man=no", unit], capture_output=True, text=True)
    about_ours = [line for line in done.stderr.splitlines() if unit.name in line]
    assert (done.returncode, about_ours) == (0, [])
