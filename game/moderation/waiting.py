"""What waits for a moderator in the admin's lists."""

from typing import NamedTuple

from django.apps import apps
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import capfirst

from game.accounts.models import User
from game.arenas.models import ArenaRemark
from game.moderation.admin.lists import ActionList
from game.notices.topics import Topic


class Waiting(NamedTuple):
    name: str
    rows: int
    path: str
    topic: Topic


def waiting_for(moderator: User) -> list[Waiting]:
    """The lists that have rows waiting, and that this moderator may open."""
    visit = HttpRequest()
    visit.user = moderator
    pages = map(admin.site.get_model_admin, filter(admin.site.is_registered, apps.get_models()))
    return [
        Waiting(
            _name_of(page),
            rows,
            reverse(f"admin:{page.opts.app_label}_{page.opts.model_name}_changelist"),
            page.topic,
        )
        for page in pages
        if isinstance(page, ActionList) and page.topic and page.has_view_permission(visit)
        if (rows := page.waiting(visit).count())
    ]


def _name_of(page: ActionList) -> str:
    """Rooms and arenas each have a list of reported chat."""
    name, app = capfirst(page.opts.verbose_name_plural), page.opts.app_config.verbose_name
    return f"{name} ({app})" if page.model is ArenaRemark else str(name)
