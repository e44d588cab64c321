from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game.clubs import membership
from game.clubs.models import Club
from game.events.models import Event
from game.moderation.admin.lists import ActionList, column, player_link, row_action
from game.notices.topics import Topic


class ClubAdmin(ActionList):
    """It shows no club's code, so moderators are outsiders like anyone else."""

    fields = list_display = ("name", "reported_name", "pinned", "titles", "run_by", "created_at")
    list_filter = (("reported_name", admin.EmptyFieldListFilter),)
    search_fields = ("name",)
    ordering = ("-reported_name", "-pk")
    actions = ("erase_name", "erase_words", "keep_name", "dissolve")
    topic = Topic.REPORTS

    def waiting(self, request: HttpRequest) -> QuerySet[Club]:
        return super().waiting(request).exclude(reported_name="")

    run_by = column(_("Owner"), lambda row: player_link((owner := row.owner()) and owner.player))
    titles = column(
        _("titles of matches"),
        lambda row: ", ".join(
            row.matches.exclude(event__title="").values_list("event__title", flat=True)
        ),
    )
    erase_name = row_action(
        _("Erase these clubs' names"), lambda row: _settle(row, f"Club {row.pk}"), "Name erased."
    )
    erase_words = row_action(
        _("Erase these clubs' pinned messages and titles"),
        lambda row: _erase_words(row),
        "Message and titles erased.",
    )
    keep_name = row_action(
        _("Dismiss these reports"), lambda row: _settle(row, row.name), "Report dismissed."
    )
    dissolve = row_action(_("Delete these clubs for good"), membership.delete_club, "Deleted.")


def _settle(club: Club, name: str) -> None:
    Club.objects.filter(pk=club.pk).update(name=name, reported_name="")


def _erase_words(club: Club) -> None:
    Club.objects.filter(pk=club.pk).update(pinned="", pinned_by=None, reported_name="")
    Event.objects.filter(club_match__club=club).update(title="")
