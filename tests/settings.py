"""The site's settings, kept away from the developer's own data."""

import atexit
import os
import shutil
import tempfile

from tools.harness.site import SECRET_KEY

_data_dir = tempfile.mkdtemp(prefix="spider-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ.update(SPIDER_DATA_DIR=_data_dir, SPIDER_SECRET_KEY=SECRET_KEY)
# Playwright keeps an event loop in the tests' thread, which Django would take for a server's.
os.environ.update(DJANGO_ALLOW_ASYNC_UNSAFE="1", DATABASE_URL="", REDIS_URL="")

from tests.support.quick_hashing import *  # noqa: E402, F403
from tests.support.quick_hashing import DATABASES  # noqa: E402

DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}
ALLOWED_HOSTS = ["testserver", "127.0.0.1"]
