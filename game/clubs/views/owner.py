"""What only a club's owner can do."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from game.accounts.templatetags.players import player_name
from game.clubs import membership
from game.clubs.forms import PinForm, SettingsForm
from game.clubs.models import Member
from game.clubs.views.confirmation import confirm
from game.clubs.views.lookup import find_member, for_owner

_page_with_form = require_http_methods(["GET", "HEAD", "POST"])


@_page_with_form
@for_owner
def settings(request: HttpRequest, owner: Member) -> HttpResponse:
    club, sent = owner.club, request.POST if request.method == "POST" else None
    present = model_to_dict(club, list(SettingsForm.base_fields))
    form = SettingsForm(sent, initial=present, player=owner.player)
    if form.is_valid():
        membership.change_settings(club, **form.cleaned_data)
        return redirect(club.path)
    return render(request, "clubs/settings.html", {"club": club, "form": form})


@_page_with_form
@for_owner
def pin(request: HttpRequest, owner: Member) -> HttpResponse:
    sent = request.POST if request.method == "POST" else None
    form = PinForm(sent, initial={"message": owner.club.pinned}, player=owner.player)
    if form.is_valid():
        membership.pin(owner, form.cleaned_data["message"])
        return redirect(owner.club.path)
    return render(request, "clubs/pin.html", {"club": owner.club, "form": form})


@_page_with_form
@for_owner
def replace_link(request: HttpRequest, owner: Member) -> HttpResponse:
    if request.method == "POST":
        membership.replace_link(owner.club)
        messages.success(request, gettext("The club has a new link."))
        return redirect("clubs:club", owner.club.key)
    warning = gettext(
        "The old link will no longer let anyone in. Members are not affected. Anyone who is sent "
        "the new one can join, even if they were removed."
    )
    verb = gettext("Replace the link")
    return confirm(request, owner.club, gettext("Replace the link?"), warning, verb)


@_page_with_form
@for_owner
def delete(request: HttpRequest, owner: Member) -> HttpResponse:
    if request.method == "POST":
        membership.delete_club(owner.club)
        messages.success(request, gettext("The club has been deleted."))
        return redirect("clubs:index")
    question = gettext("Delete %(name)s?") % {"name": owner.club.name}
    warning = gettext("Its seasons and champions go for good, for every member.")
    return confirm(request, owner.club, question, warning, gettext("Delete the club"))


@_page_with_form
@for_owner
def remove(request: HttpRequest, owner: Member, member_pk: int) -> HttpResponse:
    member = find_member(owner, member_pk)
    if member == owner:
        return redirect("clubs:leave", owner.club.code)
    if request.method == "POST":
        membership.leave(member, barred=True)
        messages.success(request, gettext("They have been removed, and the club has a new link."))
        return redirect("clubs:members", owner.club.key)
    question = gettext("Remove %(name)s?") % {"name": player_name(member.player, member.nickname)}
    warning = gettext(
        "They will leave this season’s standings and the current deal. The club will get "
        "a new link: send it again to anyone who has yet to join."
    )
    return confirm(request, owner.club, question, warning, gettext("Remove from the club"))


@_page_with_form
@for_owner
def hand_over(request: HttpRequest, owner: Member, member_pk: int) -> HttpResponse:
    new_owner = find_member(owner, member_pk)
    if request.method == "POST":
        membership.hand_over(owner, new_owner)
        return redirect("clubs:members", owner.club.code)
    name = player_name(new_owner.player, new_owner.nickname)
    question = gettext("Hand the club over to %(name)s?") % {"name": name}
    warning = gettext("You will stay a member, but only they will be able to hand it back.")
    return confirm(request, owner.club, question, warning, gettext("Hand the club over"))


@_page_with_form
@for_owner
def reset_nickname(request: HttpRequest, owner: Member, member_pk: int) -> HttpResponse:
    member = find_member(owner, member_pk)
    if request.method == "POST":
        membership.reset_nickname(member)
        return redirect("clubs:member", owner.club.code, member_pk)
    name = player_name(member.player, member.nickname)
    question = gettext("Reset the nickname of %(name)s?") % {"name": name}
    warning = gettext("They will go by a number in the club until they choose another nickname.")
    return confirm(request, owner.club, question, warning, gettext("Reset the nickname"))
