from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from game.clubs import membership
from game.clubs.models import Club
from game.events.models import Event
from game.moderation.admin.lists import column, player_link, row_action
from game.moderation.admin.reported import FlaggedList, clear_up_action
from game.moderation.erasing import erase_club_name


class ClubAdmin(FlaggedList):
    """It shows no club's code, so moderators are outsiders like anyone else."""

    fields = list_display = ("name", "reported_name", "pinned", "titles", "run_by", "created_at")
    list_filter = (("reported_name", admin.EmptyFieldListFilter),)
    search_fields = ("name",)
    ordering = ("-reported_name", "-pk")
    actions = ("erase_name", "erase_words", "keep_name", "dissolve", "clear_up")
    flagged = Club

    def waiting(self, request: HttpRequest) -> QuerySet[Club]:
        return super().waiting(request).exclude(reported_name="")

    run_by = column(_("Owner"), lambda row: player_link((owner := row.owner()) and owner.player))
    titles = column(
        _("titles of matches"),
        lambda row: ", ".join(
            row.matches.exclude(event__title="").values_list("event__title", flat=True)
        ),
    )
    erase_name = row_action(_("Erase these clubs' names"), erase_club_name, "Name erased.")
    erase_words = row_action(
        _("Erase these clubs' pinned messages and titles"),
        lambda row: _erase_words(row),
        "Message and titles erased.",
    )
    keep_name = row_action(
        _("Dismiss these reports"), lambda row: _dismiss_report(row), "Report dismissed."
    )
    dissolve = row_action(_("Delete these clubs for good"), membership.delete_club, "Deleted.")
    clear_up = clear_up_action(
        _("Mute the owners, and clear up after them"),
        lambda row: (owner := row.owner()) and owner.player,
    )


def _dismiss_report(club: Club) -> None:
    Club.objects.filter(pk=club.pk).update(reported_name="")


def _erase_words(club: Club) -> None:
    Club.objects.filter(pk=club.pk).update(pinned="", pinned_by=None, reported_name="")
    Event.objects.filter(club_match__club=club).update(title="")
