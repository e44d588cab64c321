import gc
import os
import shutil
import sys
from contextlib import ExitStack, nullcontext

import pytest
from django.core.cache import caches
from django.core.management import call_command
from django.utils import translation
from hypothesis import HealthCheck, settings

from game.screening import pace
from game.site_settings import current
from game.site_settings.models import SiteSettings
from tests.support.any_pace import REAL_FEWEST_GESTURES
from tests.support.clock import Clock
from tests.support.live import LiveSite, installed
from tools.build import build
from tools.harness.orm import orm_at
from tools.harness.postgres import Postgres
from tools.harness.redis import Redis
from tools.harness.site import site_environment

QUICK_HASHING = {"DJANGO_SETTINGS_MODULE": "tests.support.quick_hashing"}
QUICK_SERVE = (sys.executable, "-m", "tests.support.quick_serve", "serve")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
gc.set_threshold(20_000)


def pytest_addoption(parser):
    parser.addoption(
        "--backend",
        choices=["sqlite", "postgres"],
        default="sqlite",
        help="postgres: run on PostgreSQL with Redis, and add the tests marked `cluster`",
    )
    parser.addoption("--thorough", action="store_true", help="send every oddity to every route")


def pytest_configure(config):
    config.addinivalue_line("markers", "cluster: several processes; runs under --backend=postgres")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a browser test spends much of its time waiting."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(config, items):
    # These go first, so that one worker fills numba's cache while the others have other work.
    items.sort(key=lambda item: item.path.parent.name != "mind")
    if config.getoption("backend") == "sqlite":
        cluster = [item for item in items if item.get_closest_marker("cluster")]
        config.hook.pytest_deselected(items=cluster)
        items[:] = [item for item in items if item not in cluster]


def pytest_collection_finish():
    """By now nearly everything is imported, and no garbage collection need visit it again."""
    gc.collect()
    gc.freeze()


def pytest_sessionstart(session):
    if not hasattr(session.config, "workerinput"):
        build()


@pytest.fixture(autouse=True)
def _no_fragments_or_rate_limits_from_other_tests():
    for cache in caches.all():
        cache.clear()


@pytest.fixture(autouse=True)
def _default_site_settings(monkeypatch):
    """As in a web process, which has read them before its first request."""
    monkeypatch.setattr(current, "_copy", current._Copy(SiteSettings(), []))


@pytest.fixture(autouse=True)
def _no_language_from_other_tests():
    """A request leaves its language active in the thread."""
    translation.deactivate()


@pytest.fixture
def pace_checked(monkeypatch):
    """In this process, a game that is played too fast is held, as on a real site."""
    monkeypatch.setattr(pace, "FEWEST_GESTURES", REAL_FEWEST_GESTURES)


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture(scope="session")
def new_stores(pytestconfig, tmp_path_factory):
    """`new_stores()` is the environment that gives a site an empty database on this backend."""
    if pytestconfig.getoption("backend") == "sqlite":
        yield dict
        return
    folder = tmp_path_factory.mktemp("stores")
    with ExitStack() as stack:

        def start(service, *arguments, **options):
            return stack.enter_context(installed(service, *arguments, **options))

        postgres = start(Postgres, fsync="off")
        yield lambda *like: {
            "DATABASE_URL": postgres.new_database(*like),
            "REDIS_URL": start(Redis, folder).url,
        }


@pytest.fixture(scope="session", autouse=True)
def _test_database_on_backend(new_stores, tmp_path_factory):
    """Automatic, so that it comes before anything has taken hold of a connection."""
    stores = new_stores()
    folder = str(tmp_path_factory.getbasetemp())
    with orm_at({"SPIDER_DATA_DIR": folder, **stores}) if stores else nullcontext():
        yield


@pytest.fixture(scope="session")
def _shared_site(tmp_path_factory, _migrated_stores):
    folder = tmp_path_factory.mktemp("site")
    with LiveSite(folder, QUICK_HASHING | _migrated_stores(folder), QUICK_SERVE) as site:
        yield site


@pytest.fixture
def site(_shared_site, django_db_blocker):
    """A real Daphne process, shared between tests. The ORM reads and writes its database."""
    with django_db_blocker.unblock(), _shared_site.in_use():
        yield _shared_site


@pytest.fixture(scope="session")
def _migrated_sqlite(tmp_path_factory, django_db_blocker):
    """An empty database to copy, since migrating is most of a site's first start."""
    folder = tmp_path_factory.mktemp("migrated")
    with django_db_blocker.unblock(), orm_at(site_environment(folder)):
        call_command("migrate", verbosity=0)
    return folder / "spider.sqlite3"


@pytest.fixture(scope="session")
def _migrated_stores(request, new_stores, tmp_path_factory, django_db_blocker):
    """Like `new_stores`, but the database is a copy of a migrated one. It takes the data folder."""
    if not (template := new_stores()):
        file = request.getfixturevalue("_migrated_sqlite")

        def copy_file(folder):
            shutil.copy(file, folder)
            return {}

        return copy_file
    env = site_environment(tmp_path_factory.mktemp("template"), template)
    with django_db_blocker.unblock(), orm_at(env):
        call_command("migrate", verbosity=0)
    return lambda _folder: new_stores(template["DATABASE_URL"])


@pytest.fixture
def new_site(tmp_path, django_db_blocker, _migrated_stores):
    """Starts a site with an empty database, for a test that kills it or changes its settings.

    Sites that one test starts share that database.
    """
    stores = _migrated_stores(tmp_path)
    with django_db_blocker.unblock(), ExitStack() as stack:

        def start(command=QUICK_SERVE, **env):
            site = stack.enter_context(LiveSite(tmp_path, QUICK_HASHING | stores | env, command))
            stack.enter_context(site.in_use())
            return site

        yield start
