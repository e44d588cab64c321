"""The back-ups that a site makes in its data folder, each day and before a migration."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.files import locks
from django.utils import timezone

from spider_site.backups import BackupError
from spider_site.backups.making import DRAFT_PREFIX, back_up, database_bytes
from spider_site.config.data_folder import BACKUPS_FOLDER
from spider_site.database import schema

_DAILY, _UPGRADE = "daily", "before-upgrade"
_LATEST_DAYS_KEPT = 7
_UPGRADES_KEPT = 3
_OTHERS_KEPT_FOR = timedelta(days=30)
_MOST_RESERVED_BYTES = 200_000_000


def folder() -> Path:
    return Path(settings.SPIDER_DATA_DIR, BACKUPS_FOLDER)


def stored(kind: str = "") -> list[Path]:
    """Latest first. A file that the host has given another name is never touched."""
    date = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]"
    patterns = {_DAILY: f"{date}-{_DAILY}.sqlite3", _UPGRADE: f"{date}-{_UPGRADE}-*.sqlite3"}
    wanted = [patterns[kind]] if kind else patterns.values()
    found = (path for pattern in wanted for path in folder().glob(pattern))
    return sorted(found, key=made_at, reverse=True)


def daily_is_due() -> bool:
    """Ignores a back-up that a wrong clock dated in the future."""
    now = timezone.now()
    return all(abs(now - made_at(path)) >= timedelta(days=1) for path in stored(_DAILY))


def make_daily_if_due() -> Path | None:
    with _turn():
        return _make(_DAILY) if daily_is_due() else None


def make_before_upgrade() -> Path:
    """The name comes from the schema, so repeated failed upgrades keep the first back-up."""
    with _turn():
        return _make(f"{_UPGRADE}-{len(schema.applied_migrations())}")


@contextmanager
def _turn() -> Iterator[None]:
    """Processes that share the folder take turns. Drafts that a crash left are deleted first."""
    folder().mkdir(mode=0o700, exist_ok=True)
    with (settings.SPIDER_DATA_DIR / "backups.lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        for draft in folder().glob(f"{DRAFT_PREFIX}*"):
            # A recent one may be a back-up that the host is making.
            if timezone.now() - _modified_at(draft) > timedelta(hours=1):
                shutil.rmtree(draft)
        yield


def _make(label: str) -> Path:
    path = folder() / f"{timezone.now():%Y-%m-%d}-{label}.sqlite3"
    _make_room()
    back_up(path)
    for old in set(stored()) - _worth_keeping() - {path}:
        old.unlink()
    return path


def _worth_keeping() -> set[Path]:
    """Keep the latest days and, for a month, each week's first and the latest upgrades."""
    since = timezone.now() - _OTHERS_KEPT_FOR
    days = stored(_DAILY)
    weeks = {made_at(path).isocalendar()[:2]: path for path in days}
    schemas = {path.stem.rpartition("-")[2]: path for path in reversed(stored(_UPGRADE))}
    upgrades = sorted(schemas.values(), key=made_at)[-_UPGRADES_KEPT:]
    recent = {path for path in (*weeks.values(), *upgrades) if made_at(path) > since}
    return {*days[:_LATEST_DAYS_KEPT], *recent}


def _make_room() -> None:
    """Leave the database room to grow. The oldest back-ups make way, but never the latest."""
    size, disk = database_bytes(), shutil.disk_usage(folder())
    reserve = max(size, min(disk.total // 10, _MOST_RESERVED_BYTES))
    missing = size + reserve - disk.free
    older = stored()[1:]
    if missing > sum(path.stat().st_size for path in older):
        raise BackupError(f"the disk of {folder()} needs {missing // 1_000_000 + 1} MB more free")
    while missing > 0:
        oldest = older.pop()
        missing -= oldest.stat().st_size
        oldest.unlink()


def made_at(backup: Path) -> datetime:
    """Within the day that its name gives, since copying a file gives it a new time."""
    day = datetime.fromisoformat(backup.name[: len("2027-01-31")]).replace(tzinfo=UTC)
    return min(max(_modified_at(backup), day), day + timedelta(days=1, microseconds=-1))


def _modified_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)
