"""`spider serve`: one process that serves the whole site."""

import logging
import shlex
import sys
from contextlib import suppress
from io import StringIO

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.core.management.commands import check
from django.db import DatabaseError, connection, connections

from game.analysis import compiler
from game.engine.deals import deal
from game.engine.playthrough import Playthrough
from game.mind.hints import hints
from game.realtime.plumbing.threads import bypass_pool
from spider_site.backups import automatic
from spider_site.config.data_folder import DATABASE_FILE
from spider_site.config.host_names import network_addresses
from spider_site.database.schema import (
    applied_migrations,
    check_writable,
    empty_write_ahead_log,
    migrate,
)
from spider_site.serving.process_tuning import tune_process

logger = logging.getLogger(__name__)

_EVERY_INTERFACE = ("0.0.0.0", "::")


def serve(host: str, port: int) -> int:
    """Returns the exit status."""
    try:
        # First, so that it has the solver ready by the time that the database is.
        compiler_process = compiler.start() if settings.SPIDER_WORKER else None
        setup_path = _prepare()
    except (ImproperlyConfigured, CommandError) as error:
        print(f"spider: {error}", file=sys.stderr)
        return 2
    except DatabaseError as error:
        print(f"spider: cannot use the database: {error}", file=sys.stderr)
        if _is_corruption(error) and (command := _restore_command()):
            files = settings.SPIDER_DATA_DIR / f"{DATABASE_FILE}*"
            print(f"To bring it back, move {files} elsewhere, then: {command}", file=sys.stderr)
        return 2
    if host not in _EVERY_INTERFACE:
        settings.ALLOWED_HOSTS.append(_in_url(host))

    # These need Django set up.
    from game.analysis.supervisor import worker_alongside
    from spider_site.serving.daphne_server import DrainingServer

    server = DrainingServer(host, port, lambda: _print_addresses(host, port, setup_path))
    hints(Playthrough.start(deal("warm-up", 1)))  # so that the first real hint is quick
    tune_process()
    with worker_alongside(compiler_process):
        server.run()
    with suppress(DatabaseError):
        empty_write_ahead_log()
    return 2 if server.abort_start else 0


def _prepare() -> str | None:
    """Returns the path of the set-up link, if the site has no administrator."""
    django.setup()
    bypass_pool()  # the pool would report any failure to connect as a timeout
    call_command(check.Command(), stdout=StringIO())  # problems still go to standard error
    _refuse_lost_database()
    migrate()
    check_writable()

    from game.hosting import first_administrator
    from game.site_settings import current

    current.refresh()
    setup_path = first_administrator.setup_path()
    connections.close_all()
    return setup_path


def _refuse_lost_database() -> None:
    """Starting empty would hide the loss, and `restore` refuses a database that has players."""
    if (command := _restore_command()) and not applied_migrations():
        raise CommandError(
            "the database is gone, but its back-ups are here.\n"
            f"To bring it back: {command}\n"
            "To start an empty site instead: spider manage migrate"
        )


def _restore_command() -> str | None:
    """The command that restores the latest back-up, if the database is in the data folder."""
    own_database = connection.settings_dict["NAME"] == settings.SPIDER_DATA_DIR / DATABASE_FILE
    backups = automatic.stored() if own_database else []
    return f"spider manage restore {shlex.quote(str(backups[0]))}" if backups else None


def _is_corruption(error: DatabaseError) -> bool:
    name: str = getattr(error.__cause__, "sqlite_errorname", "")
    return name.startswith(("SQLITE_NOTADB", "SQLITE_CORRUPT"))


def _print_addresses(host: str, port: int, setup_path: str | None) -> None:
    everywhere = host in _EVERY_INTERFACE
    own = f"http://{'127.0.0.1' if everywhere else _in_url(host)}:{port}"
    setup = f"To become the administrator, open {settings.SPIDER_URL or own}{setup_path}"
    if settings.SPIDER_LOG_FORMAT == "json":
        logger.info("Listening on %s, port %d", host, port)
        if setup_path:
            logger.warning("%s", setup)
        return
    print(f"Spider is at {own}/")
    for address in network_addresses() if everywhere else ():
        print(f"Friends on your network can join at http://{address}:{port}/")
    if setup_path:
        print(setup)
    print("Press Ctrl+C to stop.", flush=True)


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
