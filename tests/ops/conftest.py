import shutil
from contextlib import contextmanager

import pytest
from django.test import override_settings

from tools.harness.orm import orm_at
from tools.harness.site import site_environment


@pytest.fixture
def migrated(tmp_path, _migrated_sqlite, django_db_blocker):
    """`with migrated(name) as folder:` makes this process a new site in that data folder."""

    @contextmanager
    def site(name="site", key="a key", given=False):
        folder = tmp_path / name
        folder.mkdir()
        shutil.copy(_migrated_sqlite, folder)
        its_own = override_settings(
            SPIDER_DATA_DIR=folder, SECRET_KEY=key, SPIDER_SECRET_KEY=key if given else ""
        )
        with django_db_blocker.unblock(), its_own, orm_at(site_environment(folder)):
            yield folder

    return site
