"""A channel of Discord or Slack, by its incoming webhook.

A destination's `details` hold the path of the `page` on which its owner can stop the posts.
"""

import re
from collections.abc import Callable, Sequence
from datetime import timedelta
from html import escape
from typing import Any

import msgspec
from django.utils.translation import gettext, gettext_lazy

from game.notices import outbound
from game.notices.models import Destination
from game.notices.reading import Reading
from game.notices.transports.base import Outside

_DISCORD = r"https://((canary|ptb)\.)?discord(app)?\.com/api/(v[0-9]+/)?webhooks/"
_SLACK = r"https://hooks\.slack\.com/services/"
SERVICES = re.compile(f"{_DISCORD}|{_SLACK}")
_MOST_MESSAGES = 4  # so that a post stays under Discord's 2,000 characters
_SUPPRESS_EMBEDS = 4


class Chat(Outside):
    name = "chat"
    label = gettext_lazy("Discord or Slack")
    on_by_default = True
    gap = timedelta(seconds=5)
    most_at_once = outbound.MOST_AT_ONCE

    def service(self, destination: Destination) -> str:
        return outbound.origin_of(destination.address)

    def prepare(self, destination: Destination, readings: Sequence[Reading]) -> Callable[[], None]:
        """Any other host gets both forms, since chat servers that people host take either."""
        post: dict[str, Any] = {}
        if not re.match(_SLACK, destination.address):
            post["content"] = _text(destination, readings, _for_discord)
            post |= {"allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
        if not re.match(_DISCORD, destination.address):
            post["text"] = _text(destination, readings, _for_slack)
            post |= {"mrkdwn": False, "unfurl_links": False}
        body, headers = msgspec.json.encode(post), {"Content-Type": "application/json"}
        return lambda: outbound.post(destination.address, SERVICES, body, headers)


def _text(
    destination: Destination, readings: Sequence[Reading], quote: Callable[[str], str]
) -> str:
    messages = (reading.message.as_text() for reading in readings[:_MOST_MESSAGES])
    parts = [
        "\n".join(filter(None, (quote(title), quote(body), destination.link(path))))
        for title, body, path in messages
    ]
    stop = gettext("The owner can stop these posts: %(link)s")
    return "\n\n".join([*parts, stop % {"link": destination.link(destination.details["page"])}])


def _for_discord(text: str) -> str:
    return re.sub(r"([\\*_~`|<>\[\]#])", r"\\\1", text)


def _for_slack(text: str) -> str:
    """The zero-width space is for Slack's imitators, which read @channel in plain text."""
    return escape(text, quote=False).replace("@", "@\u200b")
