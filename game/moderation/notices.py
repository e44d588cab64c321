"""Notices to moderators. They count what waits in the admin's lists, and quote none of it."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_lazy

from game.accounts.models import User
from game.accounts.reporting import reported
from game.holds.checking import hold_changed, review_asked
from game.moderation.admin.lists import ActionList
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
        visit = HttpRequest()
        visit.user = subject
        counts = {
            page.opts: count
            for page in _lists_of(self.topic)
            if page.has_view_permission(visit) and (count := page.waiting(visit).count())
        }
        if not counts:
            return None
        line, (first, *others) = gettext("%(list)s: %(count)s"), counts
        body = " · ".join(
            line % {"list": capfirst(opts.verbose_name_plural), "count": count}
            for opts, count in counts.items()
        )
        page = "index" if others else f"{first.app_label}_{first.model_name}_changelist"
        return Message(str(self.title), body, reverse(f"admin:{page}"))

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


def _lists_of(topic: Topic) -> list[ActionList]:
    models = filter(admin.site.is_registered, apps.get_models())
    pages = map(admin.site.get_model_admin, models)
    return [page for page in pages if isinstance(page, ActionList) and page.topic is topic]
