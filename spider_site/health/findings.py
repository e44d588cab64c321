"""The state of each part that a host looks after, in a sentence."""

from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.timesince import timesince
from django.utils.translation import gettext

from game.accounts.email_addresses import site_sends_mail
from game.hosting.models import Observation
from spider_site.backups import automatic
from spider_site.backups.making import database_bytes
from spider_site.health import disk

_WORKER_SILENCE = timedelta(minutes=2)  # it reports every 30 s, between jobs
_BACKUP_OVERDUE = timedelta(days=2)


class Finding(NamedTuple):
    key: str
    part: str
    text: str
    is_trouble: bool = False


def findings() -> list[Finding]:
    seen = {one.subject: one for one in Observation.objects.all()}
    failure, worker = Observation.Subject.BACKUP_FAILED, Observation.Subject.WORKER_RAN
    return [
        Finding(failure, gettext("Back-up"), *_backup(seen.get(failure))),
        Finding(worker, gettext("Worker"), *_worker(seen.get(worker))),
        Finding("mail", gettext("Mail"), _mail()),
        Finding(Observation.Subject.DISK_NEARLY_FULL, gettext("Disk"), *_disk()),
    ]


def _backup(failure: Observation | None) -> tuple[str, bool]:
    if not settings.SPIDER_BACKUPS:
        return gettext("The site makes none of its own, since SPIDER_BACKUPS is off."), False
    made = next(map(automatic.made_at, automatic.stored()), None)
    text = gettext("There is none yet.")
    if made:
        text = gettext("The last was made %(time)s ago, in %(folder)s.")
        text %= {"time": timesince(made), "folder": automatic.folder()}
    if failure:
        cause = gettext("It failed: %(cause)s.") % {"cause": failure.detail}
        return f"{cause} {text}", True
    return text, made is None or timezone.now() - made > _BACKUP_OVERDUE


def _worker(ran: Observation | None) -> tuple[str, bool]:
    if ran and timezone.now() - ran.at < _WORKER_SILENCE:
        return gettext("It is running."), False
    if ran:
        return gettext("It has been silent for %(time)s.") % {"time": timesince(ran.at)}, True
    return gettext("None has run yet. On a first start, that can take a minute or two."), True


def _mail() -> str:
    if site_sends_mail():
        return gettext("It is sent from %(sender)s.") % {"sender": settings.DEFAULT_FROM_EMAIL}
    return gettext("The site sends none, since EMAIL_URL is not set.")


def _disk() -> tuple[str, bool]:
    sizes = {"free": filesizeformat(disk.free_bytes()), "used": filesizeformat(database_bytes())}
    text = gettext("%(free)s free. The database takes %(used)s.") % sizes
    if disk.is_nearly_full():
        return " ".join([gettext("It is nearly full."), text]), True
    return text, False
