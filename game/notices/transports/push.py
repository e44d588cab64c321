"""Web Push, which `frontend/src/offline/worker/notifications.ts` shows."""

import re
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable, Sequence
from datetime import timedelta
from email.utils import parseaddr
from urllib.parse import urlsplit

import msgspec
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import get_language, gettext, gettext_lazy

from game.notices import outbound
from game.notices.models import Destination, PushKey
from game.notices.reading import Reading
from game.notices.transports.base import Outside, stop_link
from game.protocol.pages import PushMessage

# Those of Chrome and Chromium, Firefox, Safari and Edge.
SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com"
    r"|[a-z0-9.-]+\.(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))/"
)
_LONGEST_BODY = 400  # characters, so that a message stays under the 4 KB that services take
_SIGNATURE_SECONDS = 12 * 3600


class Push(Outside):
    name = "push"
    label = gettext_lazy("Push")
    gap = timedelta(seconds=5)
    most_at_once = outbound.MOST_AT_ONCE

    def service(self, destination: Destination) -> str:
        return outbound.origin_of(destination.address)

    def prepare(self, destination: Destination, readings: Sequence[Reading]) -> Callable[[], None]:
        # Only the worker needs these, and they are slow to import.
        from py_vapid import Vapid02
        from pywebpush import WebPusher

        content = msgspec.json.encode(_message(destination, readings))
        signer = Vapid02(private_key(), conf={"no-strict": True})
        claims = {
            "aud": self.service(destination),
            "sub": _contact(destination),
            "exp": int(time.time()) + _SIGNATURE_SECONDS,
        }
        # A phone that is off until the notice has expired never gets it.
        left = max(reading.notice.expires_at for reading in readings) - timezone.now()
        headers = {
            "TTL": str(max(int(left.total_seconds()), 0)),
            "Urgency": "high" if left < timedelta(hours=1) else "normal",
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
        }

        def send() -> None:
            pusher = WebPusher({"endpoint": destination.address, "keys": destination.details})
            body = pusher.encode(content)["body"]
            outbound.post(destination.address, SERVICES, body, headers | signer.sign(claims))

        return send


def private_key() -> ec.EllipticCurvePrivateKey:
    """It is made when it is first needed."""
    stored, _ = PushKey.objects.get_or_create(pk=1)
    key = serialization.load_pem_private_key(stored.private_pem.encode(), None)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    return key


def public_key() -> str:
    """As a browser's `applicationServerKey`."""
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return urlsafe_b64encode(private_key().public_key().public_bytes(*form)).decode().rstrip("=")


def _message(destination: Destination, readings: Sequence[Reading]) -> PushMessage:
    first, *others = (reading.message.as_text() for reading in readings)
    body = "\n".join(other.title for other in others) or first.body
    return PushMessage(
        title=first.title,
        body=Truncator(body).chars(_LONGEST_BODY),
        url=destination.link(reverse("notices:index") if others else first.path),
        icon=static("site/icon-192.png"),
        language=get_language() or "",
        stop_url=stop_link(destination, readings),
        stop_label=gettext("Stop these notifications"),
    )


def _contact(destination: Destination) -> str:
    """Whom a push service can ask about this site. Apple's refuses an address at localhost."""
    site = urlsplit(destination.link(""))
    if site.scheme == "https":
        return f"https://{site.hostname}"
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
