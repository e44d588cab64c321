"""The owner connects the club to a channel on Discord or Slack."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from game.accounts.throttles import charge
from game.clubs.models import Member, Webhook, lock_club
from game.clubs.notices import ChannelGreeting
from game.clubs.views.lookup import for_owner
from game.notices import posting
from game.notices.choices import asked_from
from game.notices.forms import WebhookForm
from game.notices.transports import CHAT


@require_http_methods(["GET", "HEAD", "POST"])
@for_owner
def webhook(request: HttpRequest, owner: Member) -> HttpResponse:
    """The stored address is never shown again, since it is a secret."""
    club = owner.club
    page, connected = f"{club.path}webhook/", Webhook.objects.filter(club=club)
    if "remove" in request.POST:
        connected.delete()
        return redirect(page)
    form = WebhookForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        charge(request, "webhook", owner.player)
        with transaction.atomic():
            lock_club(club.pk)
            connected.delete()
            channel = Webhook.objects.create(
                club=club,
                transport=CHAT.name,
                address=form.cleaned_data["url"],
                details={"page": f"{club.members_path}webhook/"},
                **asked_from(request, club.zone),
            )
            posting.post_to_channel(ChannelGreeting, club.pk, channel.pk)
        messages.success(request, gettext("A greeting is on its way to the channel."))
        return redirect(page)
    current = connected.first()
    context = {"club": club, "form": form, "webhook": current}
    return render(
        request, "clubs/webhook.html", context | {"service": current and CHAT.service(current)}
    )
