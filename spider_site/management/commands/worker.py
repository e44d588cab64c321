import os
import signal
import threading
from argparse import SUPPRESS, ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError

from game.analysis import compilation, compiler
from game.background_commands import exit_with_input
from game.notices.courier import Courier
from game.puzzles.stocking import Miner
from spider_site.database.schema import refuse_newer_database
from spider_site.schedule import IN_THE_WORKER


class Command(BaseCommand):
    help = "Send notices, solve deals, coach and review games and play the bots', until stopped."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--heartbeat", type=Path, metavar="FILE", help="touch this file while all is well"
        )
        parser.add_argument("--until-input-ends", action="store_true", help=SUPPRESS)

    def handle(
        self, *args: Any, heartbeat: Path | None, until_input_ends: bool, **options: Any
    ) -> None:
        # Exit at once: django-tasks would swallow SystemExit. An unfinished job is queued again.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: os._exit(0))
        if until_input_ends:
            threading.Thread(target=exit_with_input, daemon=True).start()

        with suppress(OperationalError):  # the worker waits for a database that is down
            refuse_newer_database()

        if not until_input_ends:  # which `spider serve` passes, once it has done this itself
            compilation.see_through(compiler.start(), threading.Event())
        threading.Thread(target=Courier().run, daemon=True).start()

        from game.analysis.worker import work  # imports numba

        work(IN_THE_WORKER, heartbeat, when_idle=Miner())
        raise CommandError("one of the worker's threads has failed")
