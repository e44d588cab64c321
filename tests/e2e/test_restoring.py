"""A site is lost whole, and one file brings its players back in the browsers that they had."""

import shutil

from playwright.sync_api import expect

from tests.conftest import QUICK_HASHING
from tests.e2e.test_story import sign_up
from tests.ops.operating import spider
from tests.support.live import LiveSite


def test_an_account_and_a_guest_come_back_from_a_backup_alone(tmp_path, visit):
    folder, backup = tmp_path / "data", tmp_path / "backup"
    with LiveSite(folder, QUICK_HASHING | {"SPIDER_SECRET_KEY": ""}) as site:
        zoe = visit(site, "/accounts/signup/")
        sign_up(zoe, "Zoé")
        guest = visit(site, "/clubs/")
        guest.get_by_label("Your name").fill("Gus")
        guest.locator("input[name=name]").fill("Our club")
        guest.locator("input[name=name]").press("Enter")
        expect(guest.get_by_role("heading", level=1)).to_have_text("Our club")
        assert spider(site.env, "manage", "backup", backup).returncode == 0

        site.stop()
        shutil.rmtree(folder)
        assert spider(site.env, "manage", "restore", backup).stdout == f"Restored from {backup}.\n"
        site.start()

        zoe.goto("/accounts/")
        expect(zoe.get_by_role("main")).to_contain_text("Zoé")
        guest.goto("/clubs/")
        expect(guest.get_by_role("link", name="Our club")).to_be_visible()
