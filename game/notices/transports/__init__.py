"""The ways in which a notice reaches its reader. A new one is a file here, and a row below."""

from game.notices.models import Destination
from game.notices.transports.base import Outside, Transport
from game.notices.transports.chat import Chat
from game.notices.transports.mail import Mail
from game.notices.transports.push import Push
from game.notices.transports.site import Site

SITE, PUSH, MAIL, CHAT = Site(), Push(), Mail(), Chat()
OUTSIDE: dict[str, Outside] = {one.name: one for one in (PUSH, MAIL, CHAT)}
TRANSPORTS: dict[str, Transport] = {SITE.name: SITE, **OUTSIDE}


def wants(destination: Destination, topic: str) -> bool:
    return bool(destination.choices.get(topic, TRANSPORTS[destination.transport].on_by_default))
