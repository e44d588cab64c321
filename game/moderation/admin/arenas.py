from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game.arenas import chat, lifecycle
from game.arenas.models import Arena, ArenaRemark
from game.events.models import Event
from game.moderation.admin.chat import ReportedLineAdmin
from game.moderation.admin.lists import column, player_link, row_action
from game.moderation.admin.reported import FlaggedList, clear_up_after_authors
from game.moderation.erasing import erase_arena_name


def _dismiss_report(arena: Arena) -> None:
    Event.objects.filter(pk=arena.event_id).update(reported_at=None)


class ArenaAdmin(FlaggedList):
    """It shows no arena's code, so an unlisted one stays so."""

    fields = list_display = ("title", "reported_at", "starts_at", "organiser")
    list_filter = (("event__reported_at", admin.EmptyFieldListFilter),)
    list_select_related = ("event__organiser",)
    search_fields = ("event__title",)
    ordering = (F("event__reported_at").desc(nulls_last=True), "-pk")
    actions = ("erase_name", "keep_name", "call_off", "clear_up")
    flagged, flagged_key = Event, "event_id"

    def waiting(self, request: HttpRequest) -> QuerySet[Arena]:
        return super().waiting(request).exclude(event__reported_at=None)

    title = column(_("name"), lambda row: row.name)
    reported_at = column(_("reported at"), lambda row: row.event.reported_at)
    organiser = column(_("organiser"), lambda row: player_link(row.event.organiser))
    erase_name = row_action(_("Erase these arenas' names"), erase_arena_name, "Name erased.")
    keep_name = row_action(_("Dismiss these reports"), _dismiss_report, "Report dismissed.")
    call_off = row_action(
        _("Call off these arenas"), lambda row: lifecycle.call_off(row.pk), "Called off."
    )
    clear_up = clear_up_after_authors(lambda row: row.event.organiser)


class ReportedArenaLineAdmin(ReportedLineAdmin):
    list_select_related = ("player", "arena__event")
    flagged = ArenaRemark

    room = column(_("arena"), lambda row: row.arena.name)
    remove = row_action(
        _("Remove these lines"),
        lambda row: chat.remove(ArenaRemark.objects.filter(pk=row.pk)),
        "Removed.",
    )
