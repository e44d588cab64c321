"""Notices on the site's own pages. Nothing is sent: the pages read them."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from game.accounts.models import User
from game.internals.prepared import prepared
from game.notices.kinds import KINDS
from game.notices.models import Notice
from game.notices.reading import Reader, Reading
from game.notices.transports.base import Transport

MOST_LISTED = 30


class Site(Transport):
    name = "site"
    label = pgettext_lazy("notices", "Site")
    on_by_default = True

    def latest(self, player: User) -> list[Reading]:
        notices = _latest(player.pk, timezone.now())
        return Reader(notices).read(notices)

    def unseen(self, player: User) -> list[Reading]:
        news = [one for one in _latest(player.pk, timezone.now()) if _is_unseen_news(one)]
        readings = Reader(news).read(news)
        # So that the next visit need not ask their kinds again.
        self.mark_seen(reading.notice for reading in readings if reading.seen)
        return [reading for reading in readings if not reading.seen]

    def mark_news_seen(self, player: User) -> None:
        self.mark_seen(filter(_is_unseen_news, _latest(player.pk, timezone.now())))

    def mark_seen(self, notices: Iterable[Notice]) -> None:
        """Row by row, so that it cannot deadlock with a repeat of a notice, or hide one."""
        for notice in notices:
            if not notice.seen_at:
                same = Notice.objects.filter(pk=notice.pk, posted_at=notice.posted_at)
                same.update(seen_at=timezone.now())


def _is_unseen_news(notice: Notice) -> bool:
    return not notice.seen_at and notice.kind in KINDS and KINDS[notice.kind].is_news


@prepared
def _latest(player: int, now: datetime) -> QuerySet[Notice]:
    current = Notice.objects.filter(player=player, on_site=True, expires_at__gt=now)
    return current.order_by("-posted_at")[:MOST_LISTED]
