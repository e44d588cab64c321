from base64 import urlsafe_b64decode
from typing import Any

import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from django import forms
from django.utils.translation import gettext, gettext_lazy

from game.accounts.zones import zone_named
from game.notices import outbound
from game.notices.models import ADDRESS_LENGTH
from game.notices.topics import Topic
from game.notices.transports import chat, push

_SECRET_BYTES, _POINT_BYTES = 16, 65


class BrowserZoneField(forms.CharField):
    """Filled in by the page's script. An unknown zone is ignored, since nobody could correct it."""

    def __init__(self) -> None:
        super().__init__(required=False, widget=forms.HiddenInput({"data-zone": True}))

    def to_python(self, value: Any) -> str:
        return str(value) if zone_named(value or "") else ""


class TopicsField(forms.MultipleChoiceField):
    def __init__(self) -> None:
        super().__init__(choices=Topic.choices, required=False)


class Keys(msgspec.Struct):
    p256dh: str
    auth: str


class Subscription(msgspec.Struct):
    """A browser's `PushSubscription`, as JSON."""

    endpoint: str
    keys: Keys


class AskingForm(forms.Form):
    topics = TopicsField()
    zone = BrowserZoneField()

    def clean_topics(self) -> list[str]:
        return self.cleaned_data["topics"] or [Topic.CHALLENGES.value, Topic.TURNS.value]


class PushForm(AskingForm):
    subscription = forms.CharField(max_length=2 * ADDRESS_LENGTH)

    def clean_subscription(self) -> Subscription:
        try:
            sent = msgspec.json.decode(self.cleaned_data["subscription"], type=Subscription)
            _check_keys(sent.keys)
        except (msgspec.DecodeError, ValueError, RecursionError):
            text = gettext("That is not a browser’s push subscription.")
            raise forms.ValidationError(text, "malformed") from None
        too_long = len(sent.endpoint) > ADDRESS_LENGTH
        if too_long or not outbound.may_call(sent.endpoint, push.SERVICES):
            text = gettext("This site does not send to that browser’s push service.")
            raise forms.ValidationError(text, "unknown_service")
        return sent


def _check_keys(keys: Keys) -> None:
    point, secret = (urlsafe_b64decode(f"{text}==") for text in (keys.p256dh, keys.auth))
    plain = f"{keys.p256dh}{keys.auth}".isprintable()
    if not plain or (len(point), len(secret)) != (_POINT_BYTES, _SECRET_BYTES):
        raise ValueError("not the keys of a subscription")
    ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class ChoicesForm(forms.Form):
    """The topics that are ticked, under each transport's name."""

    site = TopicsField()
    push = TopicsField()
    mail = TopicsField()
    # The columns that the page offered. The others keep their choices.
    offered = forms.MultipleChoiceField(choices=[(one, one) for one in ("site", "push", "mail")])
    zone = BrowserZoneField()


class WebhookForm(forms.Form):
    url = forms.CharField(
        label=gettext_lazy("Webhook address"),
        max_length=ADDRESS_LENGTH,
        help_text=gettext_lazy(
            "In Discord, edit the channel and choose Integrations, then Webhooks. In Slack, add "
            "an incoming webhook. Keep the address secret."
        ),
        widget=forms.URLInput({"autocomplete": "off", "spellcheck": "false"}),
    )

    def clean_url(self) -> str:
        url: str = self.cleaned_data["url"]
        if not outbound.may_call(url, chat.SERVICES):
            text = gettext("That is not the address of a Discord or Slack webhook.")
            raise forms.ValidationError(text, "unknown_service")
        return url
