from typing import Any

import msgspec
from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.accounts.guests import current_player, ensure_player
from game.accounts.models import User
from game.accounts.throttles import charge
from game.notices import choices
from game.notices.choices import DEVICE_KEY, MOST_DEVICES
from game.notices.forms import AskingForm, ChoicesForm, PushForm
from game.notices.models import Destination
from game.notices.topics import ALWAYS_ON_SITE, Topic, topics_for
from game.notices.transports import MAIL, PUSH, SITE, TRANSPORTS, wants
from game.notices.transports.mail import confirmed_address
from game.notices.transports.push import public_key
from game.protocol.pages import NoticeChoices

_page_with_form = require_http_methods(["GET", "HEAD", "POST"])


@never_cache
@_page_with_form
def index(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = ChoicesForm(request.POST)
    if not form.is_valid():
        return _page(request, form)
    player, ticked = ensure_player(request), form.cleaned_data
    for name in ticked["offered"]:
        if name != MAIL.name or confirmed_address(player):
            changes = {topic.value: topic in ticked[name] for topic in _open_to(player, name)}
            asker = choices.asked_from(request, ticked["zone"])
            choices.choose(player, TRANSPORTS[name], changes, asker)
    messages.success(request, gettext("Your choices have been saved."))
    return redirect("notices:index")


def _open_to(player: User | None, transport: str) -> list[Topic]:
    always = ALWAYS_ON_SITE if transport == SITE.name else ()
    return [topic for topic in topics_for(player) if topic not in always]


def _page(request: HttpRequest, refused: Form | None = None) -> HttpResponse:
    player = current_player(request)
    destinations = list(player.destinations.all()) if player else []
    devices = [one for one in destinations if one.transport == PUSH.name]
    address = confirmed_address(player)
    columns = [SITE, *([PUSH] if devices else []), *([MAIL] if address else [])]
    rows = {
        topic: [
            (
                column,
                choices.chosen(destinations, column).get(topic, column.on_by_default),
                topic in _open_to(player, column.name),
            )
            for column in columns
        ]
        for topic in topics_for(player)
    }
    readings = SITE.latest(player) if player else []
    if player and request.method == "GET":
        SITE.mark_news_seen(player)
    context = {
        "readings": readings,
        "columns": columns,
        "rows": rows,
        "address": address,
        "other_devices": sum(one.token != request.session.get(DEVICE_KEY) for one in devices),
        "refused": refused,
    }
    return render(request, "notices/index.html", context, status=400 if refused else 200)


@never_cache
@require_safe
def follow(request: HttpRequest, notice_pk: int) -> HttpResponse:
    player = current_player(request)
    for reading in SITE.latest(player) if player else ():
        if reading.notice.pk == notice_pk:
            SITE.mark_seen([reading.notice])
            return redirect(reading.message.path)
    return redirect("notices:index")


@never_cache
@require_safe
def current_choices(request: HttpRequest) -> HttpResponse:
    """What a page's script needs in order to offer notices."""
    player = current_player(request)
    destinations = list(player.destinations.all()) if player else []
    here = [one for one in destinations if one.token == request.session.get(DEVICE_KEY)]
    may_mail = confirmed_address(player) is not None
    by_mail = [one for one in destinations if one.transport == MAIL.name]
    answer = NoticeChoices(
        csrf_token=get_token(request),
        push_key=public_key(),
        by_push=_topics_of(here) if here else None,
        by_mail=_topics_of(by_mail) if may_mail else None,
    )
    return HttpResponse(msgspec.json.encode(answer), "application/json")


def _topics_of(destinations: list[Destination]) -> list[str]:
    return [topic.value for topic in Topic if any(wants(one, topic) for one in destinations)]


@require_POST
def turn_on_push(request: HttpRequest) -> HttpResponse:
    form = PushForm(request.POST)
    if not form.is_valid():
        return _answer(request, form)
    player, subscription = ensure_player(request), form.cleaned_data["subscription"]
    charge(request, "subscribe", player)
    asker = choices.asked_from(request, form.cleaned_data["zone"])
    keys = msgspec.structs.asdict(subscription.keys)
    try:
        device = choices.add_device(player, subscription.endpoint, keys, asker)
    except choices.TooManyDevices:
        text = gettext("Push is on for %(count)s devices already. Turn it off on the others first.")
        form.add_error("subscription", text % {"count": MOST_DEVICES})
    else:
        request.session[DEVICE_KEY] = device.token
        choices.choose(player, PUSH, dict.fromkeys(form.cleaned_data["topics"], True), asker)
    return _answer(request, form)


@require_POST
def turn_on_mail(request: HttpRequest) -> HttpResponse:
    form, player = AskingForm(request.POST), current_player(request)
    if player is None or confirmed_address(player) is None:
        form.add_error(None, gettext("E-mail needs an account with a confirmed address."))
    elif form.is_valid():
        asker = choices.asked_from(request, form.cleaned_data["zone"])
        choices.choose(player, MAIL, dict.fromkeys(form.cleaned_data["topics"], True), asker)
    return _answer(request, form)


def _answer(request: HttpRequest, form: Form) -> HttpResponse:
    """A script that asks for JSON gets no page."""
    if request.accepts("text/html"):
        return _page(request, form) if form.errors else redirect("notices:index")
    if form.errors:
        first: Any = next(iter(form.errors.values()))[0]
        return JsonResponse({"error": first, "fields": form.errors}, status=400)
    return HttpResponse(status=204)


@require_POST
def turn_off_push(request: HttpRequest) -> HttpResponse:
    """On this device or, with `others`, on all the rest."""
    if player := current_player(request):
        devices, here = choices.devices_of(player), {"token": request.session.get(DEVICE_KEY, "")}
        (devices.exclude(**here) if "others" in request.POST else devices.filter(**here)).delete()
    return redirect("notices:index")


@csrf_exempt  # a mail provider or a service worker posts here, and the token is the proof
@never_cache
@_page_with_form
def stop(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only asks, since mail scanners open every link."""
    destination = Destination.objects.filter(token=token, player__isnull=False).first()
    named = [topic for topic in Topic if topic in request.GET.getlist("topic")]
    topics = named if named and "all" not in request.POST else list(Topic)
    if destination and destination.player and request.method == "POST":
        off = {topic.value: False for topic in topics}
        choices.choose(destination.player, TRANSPORTS[destination.transport], off, {})
    stopped = request.method == "POST" or not destination
    context = {"stopped": stopped, "topics": topics if topics == named else []}
    return render(request, "notices/stop.html", context)
