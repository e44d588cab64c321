from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from game.clubs import membership
from game.clubs.models import Club
from game.moderation.admin.lists import FOR_GOOD, ActionList, act_on, asks_first, player_link


class ClubAdmin(ActionList):
    """It shows no club's code, so moderators are outsiders like anyone else."""

    fields = list_display = ("name", "reported_name", "run_by", "created_at")
    list_filter = (("reported_name", admin.EmptyFieldListFilter),)
    search_fields = ("name",)
    ordering = ("-reported_name", "-pk")
    actions = ("erase_name", "keep_name", "dissolve")

    @admin.display(description=gettext_lazy("Owner"))
    def run_by(self, club: Club) -> str:
        owner = club.owner()
        return player_link(owner.player if owner else None)

    @asks_first(FOR_GOOD)
    @admin.action(description=gettext_lazy("Erase these clubs' names"), permissions=["change"])
    def erase_name(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        act_on(self, request, clubs, lambda club: _settle(club, f"Club {club.pk}"), "Name erased.")

    @asks_first(FOR_GOOD)
    @admin.action(description=gettext_lazy("Dismiss these reports"), permissions=["change"])
    def keep_name(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        act_on(self, request, clubs, lambda club: _settle(club, club.name), "Report dismissed.")

    @asks_first(FOR_GOOD)
    @admin.action(description=gettext_lazy("Delete these clubs for good"), permissions=["change"])
    def dissolve(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        act_on(self, request, clubs, membership.delete_club, "Deleted.")


def _settle(club: Club, name: str) -> None:
    Club.objects.filter(pk=club.pk).update(name=name, reported_name="")
