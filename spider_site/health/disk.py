import shutil

from django.conf import settings

from game.hosting.models import Observation
from game.hosting.observing import end_trouble, report_trouble
from spider_site.backups.making import database_bytes

_COMFORTABLE_BYTES = 1_000_000_000


def free_bytes() -> int:
    return shutil.disk_usage(settings.SPIDER_DATA_DIR).free


def is_nearly_full() -> bool:
    """Early enough to act, since a back-up needs twice the database, and an upgrade needs one."""
    disk = shutil.disk_usage(settings.SPIDER_DATA_DIR)
    return disk.free < max(min(disk.total // 5, _COMFORTABLE_BYTES), 3 * database_bytes())


def watch_disk() -> None:
    (report_trouble if is_nearly_full() else end_trouble)(Observation.Subject.DISK_NEARLY_FULL)
