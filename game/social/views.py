from collections.abc import Callable
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from game.accounts.models import User, account_or_404
from game.accounts.templatetags.players import player_name
from game.protocol.errors import ErrorCode, Refused
from game.races.views.lookup import explanation
from game.social import challenges, presence, relations
from game.social.forms import ChallengeForm, FindForm

_DAYS_IF_OFFLINE = 3


@login_required
def following(request: HttpRequest) -> HttpResponse:
    account = cast(User, request.user)
    form = FindForm(request.GET if "name" in request.GET else None)
    if form.is_valid():
        return redirect(form.cleaned_data["name"])
    blocks = account.blocks.filter(blocked__is_active=True)
    blocks = blocks.select_related("blocked").order_by("blocked__name_key")
    context = {"form": form, "people": presence.followed_by(account), "blocks": blocks}
    return render(request, "social/following.html", context)


@require_POST
def change_relation(
    request: HttpRequest, name: str, change: Callable[[int, int], None]
) -> HttpResponse:
    person = account_or_404(name, even_banned=change in (relations.unfollow, relations.unblock))
    if not isinstance(request.user, User):
        return redirect_to_login(person.get_absolute_url())
    try:
        change(request.user.pk, person.pk)
    except Refused as refusal:
        messages.error(request, _explain(refusal))
    else:
        if change is relations.block:
            done = gettext("You have blocked %(name)s.")
            messages.success(request, done % {"name": player_name(person)})
    to_list = "from_list" in request.POST or not person.is_active
    return redirect("social:following" if to_list else person)


@require_http_methods(["GET", "HEAD", "POST"])
def block(request: HttpRequest, name: str) -> HttpResponse:
    if request.method == "POST":
        return change_relation(request, name, relations.block)
    person = account_or_404(name)
    if not request.user.is_authenticated or request.user == person:
        return redirect(person)
    return render(request, "social/block.html", {"person": person})


@login_required
def challenge(request: HttpRequest, name: str) -> HttpResponse:
    account, person = cast(User, request.user), account_or_404(name)
    if person == account and request.method != "POST":
        messages.info(request, gettext("Choose someone else to challenge."))
        return redirect("social:following")
    online = presence.online_for(account, person)
    posted = request.POST if request.method == "POST" else None
    form = ChallengeForm(posted, initial={} if online else {"days": _DAYS_IF_OFFLINE})
    if account.is_bot != person.is_bot:
        rated = form.fields["rated"]
        rated.disabled = True
        rated.help_text = gettext("A race between a person and a bot is never rated.")
    if form.is_valid():
        try:
            sent = challenges.send(account.pk, person.pk, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, _explain(refusal))
        else:
            return redirect(sent.race or person)
    context = {"form": form, "person": person, "online": online}
    return render(request, "social/challenge.html", context)


def _explain(refusal: Refused) -> str:
    match refusal.code:
        case ErrorCode.TOO_FAST:
            return gettext("You have sent many challenges. Wait a few minutes.")
        case ErrorCode.ROOM_FULL:
            return gettext("You cannot follow any more people. Unfollow someone first.")
        case ErrorCode.ALREADY_STARTED:
            return gettext("Your last any-time race with this player is still open.")
        case ErrorCode.TOO_MANY_ROOMS:
            return explanation(refusal)
        case _:
            return gettext("You cannot follow or challenge this player.")
