from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.support.live import LiveSite
from tools.build import build

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    if not hasattr(session.config, "workerinput"):
        build()


@pytest.fixture(scope="session")
def _shared_site(tmp_path_factory):
    with LiveSite(tmp_path_factory.mktemp("site")) as site:
        yield site


@pytest.fixture
def site(_shared_site, django_db_blocker):
    """A real Daphne process, shared between tests. The ORM reads and writes its database."""
    with django_db_blocker.unblock(), _shared_site.in_use():
        yield _shared_site


@pytest.fixture
def new_site(tmp_path, django_db_blocker):
    """Starts a site with an empty database, for a test that kills it or changes its settings."""
    with django_db_blocker.unblock(), ExitStack() as stack:

        def start(**env):
            site = stack.enter_context(LiveSite(tmp_path, env))
            stack.enter_context(site.in_use())
            return site

        yield start
