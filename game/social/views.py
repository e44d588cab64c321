from collections.abc import Callable
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from game.accounts.models import User
from game.protocol.errors import ErrorCode, Refused
from game.social import challenges, presence
from game.social.forms import ChallengeForm, FindForm, account_named


@login_required
def following(request: HttpRequest) -> HttpResponse:
    account = cast(User, request.user)
    form = FindForm(request.GET if "name" in request.GET else None)
    if form.is_valid():
        return redirect(form.cleaned_data["name"])
    blocks = account.blocks.select_related("blocked").order_by("blocked__name_key")
    context = {"form": form, "people": presence.followed_by(account), "blocks": blocks}
    return render(request, "social/following.html", context)


@require_POST
def relate(request: HttpRequest, name: str, change: Callable[[int, int], None]) -> HttpResponse:
    person = _person(name)
    if not isinstance(request.user, User):
        return redirect_to_login(person.get_absolute_url())
    try:
        change(request.user.pk, person.pk)
    except Refused as refusal:
        messages.error(request, _explain(refusal))
    return redirect("social:following" if "from_list" in request.POST else person)


@login_required
def challenge(request: HttpRequest, name: str) -> HttpResponse:
    account, person = cast(User, request.user), _person(name)
    form = ChallengeForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            challenges.send(account.pk, person.pk, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, _explain(refusal))
        else:
            return redirect(person)
    context = {"form": form, "person": person, "online": presence.is_online(person)}
    return render(request, "social/challenge.html", context)


def _person(name: str) -> User:
    if person := account_named(name):
        return person
    raise Http404


def _explain(refusal: Refused) -> str:
    match refusal.code:
        case ErrorCode.TOO_FAST:
            return gettext("You have sent many challenges. Wait a few minutes.")
        case ErrorCode.ROOM_FULL:
            return gettext("You follow as many people as one can. Unfollow someone first.")
        case _:
            return gettext("You cannot follow or challenge this player.")
