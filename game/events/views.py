"""The answers of an event's routes. Those belong to its arena or club, which checks who asks."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import gettext

from game.accounts.guests import charged_player, ensure_player
from game.accounts.reporting import reported
from game.events import notices
from game.events.calendars import calendar_file
from game.events.models import Event

MAX_REMINDERS = 50  # that one player has for events to come


def calendar(
    request: HttpRequest, event: Event, *, summary: str, description: str, path: str, name: str
) -> HttpResponse:
    return HttpResponse(
        calendar_file(event, summary, description, request.build_absolute_uri(path)),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="spider-{name}.ics"'},
    )


def set_reminder(request: HttpRequest, event: Event) -> None:
    """With the field `stop`, it takes the visitor's reminder away."""
    player = ensure_player(request)
    others = player.reminders.filter(event__starts_at__gt=timezone.now()).exclude(event=event)
    if "stop" in request.POST:
        event.reminders.filter(player=player).delete()
    elif others.count() >= MAX_REMINDERS:
        text = gettext("You can be reminded of %(count)s events at most.")
        messages.warning(request, text % {"count": MAX_REMINDERS})
    else:
        with transaction.atomic():
            reminder, _ = event.reminders.get_or_create(player=player)
            notices.note_asked(reminder)


def report_title(request: HttpRequest, event: Event) -> None:
    reporter = charged_player(request, "report")
    with transaction.atomic():
        if Event.objects.filter(pk=event.pk).exclude(title="").update(reported_at=timezone.now()):
            reported.send(sender=Event, key=event.pk, reporter=reporter.pk)
    messages.success(request, gettext("Thank you. A moderator will look at that name."))
