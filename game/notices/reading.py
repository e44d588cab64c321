"""From stored notices to what they say now."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils import timezone

from game.invitations.inviting import may_come
from game.notices.kinds import KINDS, Kind, Message
from game.notices.models import Notice


class Reading(NamedTuple):
    notice: Notice
    kind: Kind[Any]
    message: Message
    seen: bool


class Reader:
    """Loads the subjects of many notices, with one query for each kind."""

    def __init__(self, notices: Iterable[Notice]) -> None:
        self._keys: dict[str, set[int]] = defaultdict(set)
        self._subjects: dict[str, dict[int, Any]] = {}
        for notice in notices:
            self._keys[notice.kind].add(notice.subject)

    def read(self, notices: Iterable[Notice]) -> list[Reading]:
        """One reader's notices that are still true, latest first, in the active language."""
        by_path: dict[str, Reading] = {}
        for notice in sorted(notices, key=lambda one: (one.posted_at, one.pk), reverse=True):
            if reading := self._reading(notice):
                by_path.setdefault(reading.message.path, reading)
        readings = list(by_path.values())
        reader = readings[0].notice.player_id if readings else None  # a club's channel has none
        return readings if reader is None or may_come(reader) else []

    def _reading(self, notice: Notice) -> Reading | None:
        kind = KINDS.get(notice.kind)  # during an upgrade, another release may know more kinds
        if kind is None or notice.expires_at <= timezone.now():
            return None
        if kind.name not in self._subjects:
            self._subjects[kind.name] = kind.subjects().in_bulk(self._keys[kind.name])
        subject = self._subjects[kind.name].get(notice.subject)
        if subject is None or (message := kind.message(subject, notice)) is None:
            return None
        return Reading(notice, kind, message, bool(notice.seen_at) or kind.seen(subject, notice))
