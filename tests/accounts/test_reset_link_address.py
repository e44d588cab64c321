"""The address that `spider manage reset_link` guesses when it is given no `--site`."""

import pytest
from django.core.management import call_command

from tests.accounts.visitors import member


@pytest.mark.parametrize(
    ("https", "address"), [(False, "http://localhost:8000"), (True, "https://spider.example")]
)
def test_the_guess_follows_the_settings_and_is_pointed_out(db, settings, capsys, https, address):
    settings.SPIDER_HTTPS, settings.ALLOWED_HOSTS = https, [".spider.example"]
    call_command("reset_link", member("Zoé").username)
    link, warning = capsys.readouterr()
    assert link.startswith(f"{address}/accounts/password/reset/key/")
    assert f"{address}, give --site" in warning
