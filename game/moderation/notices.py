"""Notices to moderators. They count what waits in the admin's lists, and quote none of it."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy

from game.accounts.models import User
from game.accounts.reporting import reported
from game.holds.checking import hold_changed, review_asked
from game.moderation.waiting import waiting_for
from game.notices import posting
from game.notices.kinds import Kind, Message
from game.notices.models import Notice
from game.notices.topics import Topic
from game.play.models import Result


class WorkWaits(Kind[User]):
    """Its subject is the moderator. It is true while a list of its topic that they see has rows."""

    icon = "eye"
    title: Any

    def subjects(self) -> QuerySet[User]:
        return User.objects.filter(is_staff=True, is_active=True)

    def message(self, subject: User, notice: Notice) -> Message | None:
        lists = [one for one in waiting_for(subject) if one.topic is self.topic]
        if not lists:
            return None
        line = gettext("%(list)s: %(count)s")
        body = " · ".join(line % {"list": one.name, "count": one.rows} for one in lists)
        path = lists[0].path if len(lists) == 1 else reverse("admin:index")
        return Message(str(self.title), body, path)

    @classmethod
    def post(cls) -> None:
        moderators = cls().subjects().values_list("pk", flat=True)
        posting.post(cls, {pk: pk for pk in moderators})


class ReportsWait(WorkWaits):
    name = "reports"
    topic = Topic.REPORTS
    title = gettext_lazy("Reports need a moderator")


class HoldsWait(WorkWaits):
    name = "holds"
    topic = Topic.HOLDS
    title = gettext_lazy("Held results need a moderator")


@receiver(reported)
def post_report(**_: object) -> None:
    ReportsWait.post()


@receiver([hold_changed, review_asked])
def post_hold(result: Result | None = None, **_: object) -> None:
    if result is None or result.held:
        HoldsWait.post()
