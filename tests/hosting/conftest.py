import pytest
from django.test import Client

from game.site_settings import current
from game.site_settings.models import SiteSettings
from tests.accounts.visitors import member


@pytest.fixture
def administrator(db):
    browser = Client()
    browser.force_login(member("Boss", is_staff=True, is_superuser=True))
    return browser


@pytest.fixture
def choose(administrator):
    """Saves the site's settings through the admin's form."""

    def save(**fields):
        page = administrator.get("/admin/site_settings/sitesettings/").url
        answer = administrator.post(page, {"name": "Spider", "access": "anyone"} | fields)
        assert answer.status_code == 302
        current.refresh()  # as a commit does
        return SiteSettings.stored()

    return save
