"""A host's whole way, by the manual: a named, private site behind TLS, through a disaster."""

import json
import re
from pathlib import Path
from urllib.error import HTTPError

import pytest

from tests.accounts.visitors import PASSWORD
from tests.ops.recipes import Systemd
from tests.upgrade.test_upgrade import load_sqlite
from tools.harness.site import SECRET_KEY

pytestmark = pytest.mark.cluster

RELEASE = Path(__file__).parents[1] / "upgrade/7612178"
NAME = "Chez Zoé"


def take_charge(server, log):
    """Returns the invitation link."""
    host, link = server.browser(), re.search(rf"{server.url}(/setup/\w+/)", log)[1]
    host.get(link)
    form, _ = host.post(link, username="Boss", password1=PASSWORD)
    host.post(form, name=NAME, access="invited", keep_accounts="on")
    return re.search(r"/invitation/\w+/", host.get(form)[1])[0]


def check_outsiders_are_refused(server):
    for path in ("/", "/api/v1/players/Ada/"):
        with pytest.raises(HTTPError, match="403") as refusal:
            server.browser().get(path)
        refusal.value.close()


def test_a_released_site_is_upgraded_named_made_private_broken_and_restored(tmp_path):
    facts = json.loads((RELEASE / "facts.json").read_text())
    records = {path: one for path, one in facts["answers"].items() if "record" in path}
    assert records
    with Systemd(tmp_path, SPIDER_WORKER="false") as server:
        (data := tmp_path / "var/lib/spider").mkdir()
        load_sqlite(RELEASE, data / "spider.sqlite3")
        (data / "secret-key").write_text(SECRET_KEY)
        invitation = take_charge(server, server.follow("start"))
        check_outsiders_are_refused(server)

        guest, ada = server.browser(), server.browser()
        guest.get(invitation)
        assert NAME in guest.post(invitation)[1]
        game = guest.current_game()
        assert guest.deal_a_row(game) == 1
        ada.get("/accounts/login/")
        ada.post("/accounts/login/", login="Ada", password=facts["password"])

        server.manage("backup", "tonight.sqlite3")
        server.type("systemctl stop spider")
        (data / "spider.sqlite3").write_bytes(b"\xff" * 8192)
        (data / "secret-key").unlink()
        server.follow("restore", FILE="tonight.sqlite3")

        check_outsiders_are_refused(server)
        assert NAME in guest.get("/")[1]
        assert guest.deal_a_row(game) == 2
        for path, record in records.items():
            assert record.items() <= json.loads(ada.get(path)[1]).items()
    assert "Traceback" not in server.log.read_text()
