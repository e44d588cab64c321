"""Timing pages over a database that has just been filled. Django must be set up."""

import time
from contextlib import closing
from http.client import HTTPConnection

from django.db import connection

from tools.harness.sessions import cookie_header
from tools.harness.site import Site


def time_ms(site: Site, path: str, session: str | None) -> float:
    with closing(HTTPConnection("127.0.0.1", site.port, timeout=60)) as client:
        began = time.perf_counter()
        client.request("GET", path, headers=cookie_header(session))
        response = client.getresponse()
        response.read()
        elapsed = time.perf_counter() - began
    if response.status != 200:
        raise RuntimeError(f"{path} answered {response.status}")
    return 1000 * elapsed


def vacuum() -> None:
    """What PostgreSQL's autovacuum would have done over the year."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
