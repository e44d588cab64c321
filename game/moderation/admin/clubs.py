from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from game.clubs import membership
from game.clubs.models import Club
from game.moderation.admin.lists import ActionList, column, player_link, row_action


class ClubAdmin(ActionList):
    """It shows no club's code, so moderators are outsiders like anyone else."""

    fields = list_display = ("name", "reported_name", "run_by", "created_at")
    list_filter = (("reported_name", admin.EmptyFieldListFilter),)
    search_fields = ("name",)
    ordering = ("-reported_name", "-pk")
    actions = ("erase_name", "keep_name", "dissolve")

    run_by = column(_("Owner"), lambda row: player_link((owner := row.owner()) and owner.player))
    erase_name = row_action(
        _("Erase these clubs' names"), lambda row: _settle(row, f"Club {row.pk}"), "Name erased."
    )
    keep_name = row_action(
        _("Dismiss these reports"), lambda row: _settle(row, row.name), "Report dismissed."
    )
    dissolve = row_action(_("Delete these clubs for good"), membership.delete_club, "Deleted.")


def _settle(club: Club, name: str) -> None:
    Club.objects.filter(pk=club.pk).update(name=name, reported_name="")
