"""A throw-away site whose database this process can also read and write."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from tools.harness.site import Site


@contextmanager
def scratch_site(env: Mapping[str, str] | None = None) -> Iterator[Site]:
    """Sets Django up, so it serves once per process, and models are imported after it."""
    with TemporaryDirectory(prefix="spider-bench-") as folder, Site(Path(folder), env) as site:
        os.environ.clear()
        os.environ.update(
            site.env, DJANGO_SETTINGS_MODULE="spider_site.settings", DJANGO_ALLOW_ASYNC_UNSAFE="1"
        )
        django.setup()
        yield site
