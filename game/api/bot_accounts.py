"""Making an account a bot, for good."""

from contextlib import suppress

from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from game.accounts.forms import ConfirmPasswordForm
from game.accounts.models import User
from game.accounts.reauthentication import asks_for_password
from game.leaderboards import upkeep
from game.play import log, modes
from game.privacy.deletion import refresh_rooms_of, withdraw
from game.protocol.errors import Refused
from game.races import lobby
from game.races.models import Race


class HasRankedGames(Exception):
    pass


def has_ranked_games(account: User) -> bool:
    """A solo game with no move does not count, since merely opening the table deals one."""
    ranked = account.games.filter(ranked=True).exclude(result__ranked=False)
    return ranked.filter(log.has_move() | Q(mode__in=modes.where(alone=False))).exists()


@transaction.atomic
def become_bot(account: User) -> None:
    """The account also leaves its rooms, queues and clubs. Raises `HasRankedGames`."""
    withdraw(account)
    # Checked after the withdrawal, when no game can start or take a move. Raising rolls it back.
    if has_ranked_games(account):
        raise HasRankedGames
    hosted_without_seat = Race.objects.filter(
        host=account, host_seen_at__isnull=False, starts_at=None, ended_at=None
    )
    for race_pk in hosted_without_seat.order_by("pk").values_list("pk", flat=True):
        with suppress(Refused):  # it has just started or closed
            lobby.leave(race_pk, account.pk)
    account.is_bot = True
    account.save(update_fields=["is_bot"])
    refresh_rooms_of(account)
    upkeep.player_changed(account)


@asks_for_password(ConfirmPasswordForm)
def bot_page(request: HttpRequest, form: ConfirmPasswordForm) -> HttpResponse:
    account = form.user
    if account.is_bot:
        return redirect("account_tokens")
    if form.is_valid():
        with suppress(HasRankedGames):
            become_bot(account)
            messages.success(request, gettext("This is now a bot account."))
            return redirect("account_tokens")
    return render(request, "api/bot.html", {"form": form, "too_late": has_ranked_games(account)})
