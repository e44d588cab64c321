"""Starting the daily back-up from a web process, so that a site with no worker has one too."""

import subprocess
from time import monotonic

from django.conf import settings

from game.analysis import supervisor
from game.background_commands import start_command
from game.hosting.models import Observation
from game.hosting.observing import report_trouble
from spider_site.backups.automatic import daily_is_due

_RETRY_SECONDS = 3600
_SETTLING_SECONDS = 10  # the site starts first

_not_before = monotonic() + _SETTLING_SECONDS
_process: subprocess.Popen[bytes] | None = None


def start_daily_if_due() -> None:
    """In a process of its own, since copying PostgreSQL's rows here would slow every move."""
    global _not_before, _process
    if not settings.SPIDER_BACKUPS or supervisor.compiling.is_set():
        return
    if _process and (status := _process.poll()) is not None:
        _process = None
        if status < 0:  # killed, perhaps for lack of memory, so it could not say so itself
            report_trouble(Observation.Subject.BACKUP_FAILED, f"signal {-status} ended it")
    if _process is None and monotonic() >= _not_before and daily_is_due():
        _not_before = monotonic() + _RETRY_SECONDS
        _process = start_command("backup", "--if-due")
