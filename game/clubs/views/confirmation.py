"""The page that asks before an action that cannot be undone. It posts to its own address."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from game.clubs.models import Club


def confirm(
    request: HttpRequest, club: Club, question: str, warning: str, verb: str, **more: object
) -> HttpResponse:
    context = {"club": club, "question": question, "warning": warning, "verb": verb, **more}
    return render(request, "clubs/confirm.html", context)


def confirm_report(request: HttpRequest, club: Club, name: str | None) -> HttpResponse:
    """With no `name`, it is about the pinned message."""
    warning = gettext("A moderator will look at it, and may erase it.")
    if name is None:
        question = gettext("Report the pinned message?")
        return confirm(request, club, question, warning, gettext("Report the message"))
    question = gettext("Report the name “%(name)s”?") % {"name": name}
    return confirm(request, club, question, warning, gettext("Report the name"))
