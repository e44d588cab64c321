"""`spider serve`: one process that serves the whole site."""

import logging
import sys
from io import StringIO

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connections

from game.engine.advice import hints
from game.engine.deals import deal
from game.engine.playthrough import Playthrough
from game.realtime.plumbing.threads import leave_pool
from spider_site.host_names import network_addresses
from spider_site.schema import check_writable, migrate
from spider_site.tuning import tune_process

logger = logging.getLogger(__name__)

_EVERY_INTERFACE = ("0.0.0.0", "::")


def serve(host: str, port: int) -> int:
    """Returns the exit status."""
    try:
        _prepare()
    except (ImproperlyConfigured, CommandError) as error:
        print(f"spider: {error}", file=sys.stderr)
        return 2
    except DatabaseError as error:
        print(f"spider: cannot use the database: {error}", file=sys.stderr)
        return 2
    if host not in _EVERY_INTERFACE:
        settings.ALLOWED_HOSTS.append(_in_url(host))

    # These need Django set up.
    from game.analysis.supervisor import worker_alongside
    from spider_site.daphne_server import DrainingServer

    server = DrainingServer(host, port, lambda: _print_addresses(host, port))
    hints(Playthrough.start(deal("warm-up", 1)))  # or the first to ask would wait for numpy to load
    tune_process()
    with worker_alongside():
        server.run()
    return 2 if server.abort_start else 0


def _prepare() -> None:
    django.setup()
    leave_pool()  # which would hide why it cannot connect behind a timeout
    call_command("check", stdout=StringIO())  # what it finds goes to standard error
    migrate()
    check_writable()
    connections.close_all()


def _print_addresses(host: str, port: int) -> None:
    if settings.SPIDER_LOG_FORMAT == "json":
        logger.info("Listening on %s, port %d", host, port)
        return
    everywhere = host in _EVERY_INTERFACE
    print(f"Spider is at http://{'127.0.0.1' if everywhere else _in_url(host)}:{port}/")
    for address in network_addresses() if everywhere else ():
        print(f"Friends on your network can join at http://{address}:{port}/")
    print("Press Ctrl+C to stop.", flush=True)


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
