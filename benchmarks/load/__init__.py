"""What the load benchmarks share. Importing it sets Django up, away from any real site's data."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

import django

from spider_site.serving.process_tuning import raise_open_file_limit
from tools.harness.site import site_environment

_folder = tempfile.mkdtemp(prefix="spider-bench-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
_environment = site_environment(Path(_folder))
os.environ.clear()
os.environ.update(
    _environment, DJANGO_SETTINGS_MODULE="spider_site.settings", DJANGO_ALLOW_ASYNC_UNSAFE="1"
)
django.setup()
raise_open_file_limit()
