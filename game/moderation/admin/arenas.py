from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game.arenas import chat, lifecycle
from game.arenas.models import Arena, ArenaRemark, arena_topic
from game.changes import announce
from game.events.models import Event
from game.moderation.admin.chat import ReportedLineAdmin
from game.moderation.admin.lists import ActionList, column, player_link, row_action
from game.notices.topics import Topic


def _settle(arena: Arena, name: str) -> None:
    Event.objects.filter(pk=arena.event_id).update(title=name, reported_at=None)
    announce(arena_topic(arena.pk))


class ArenaAdmin(ActionList):
    """It shows no arena's code, so an unlisted one stays so."""

    fields = list_display = ("title", "reported_at", "starts_at", "organiser")
    list_filter = (("event__reported_at", admin.EmptyFieldListFilter),)
    list_select_related = ("event__organiser",)
    search_fields = ("event__title",)
    ordering = (F("event__reported_at").desc(nulls_last=True), "-pk")
    actions = ("erase_name", "keep_name", "call_off")
    topic = Topic.REPORTS

    def waiting(self, request: HttpRequest) -> QuerySet[Arena]:
        return super().waiting(request).exclude(event__reported_at=None)

    title = column(_("name"), lambda row: row.name)
    reported_at = column(_("reported at"), lambda row: row.event.reported_at)
    organiser = column(_("organiser"), lambda row: player_link(row.event.organiser))
    erase_name = row_action(
        _("Erase these arenas' names"), lambda row: _settle(row, f"Spider {row.pk}"), "Name erased."
    )
    keep_name = row_action(
        _("Dismiss these reports"), lambda row: _settle(row, row.name), "Report dismissed."
    )
    call_off = row_action(
        _("Call off these arenas"), lambda row: lifecycle.call_off(row.pk), "Called off."
    )


class ReportedArenaLineAdmin(ReportedLineAdmin):
    list_select_related = ("player", "arena__event")

    room = column(_("arena"), lambda row: row.arena.name)
    remove = row_action(
        _("Remove these lines"),
        lambda row: chat.remove(ArenaRemark.objects.filter(pk=row.pk)),
        "Removed.",
    )
