"""The content of a link's preview. It holds only what a stranger could see on the page."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from django.utils.translation import gettext


class Place(NamedTuple):
    place: int
    name: str
    figure: str
    bot: str = ""  # the slug of a bot, whose face is drawn

    def __str__(self) -> str:
        return f"{self.place}. {self.name}, {self.figure}"


class Preview(NamedTuple):
    title: str
    description: str
    # The next four are drawn in the picture. Put no name in the headline: a line is left out if
    # the font lacks one of its letters.
    headline: str
    above: str = ""
    below: str = ""
    podium: tuple[Place, ...] = ()  # up to three, shown instead of `above` and `below`
    link: str = ""  # the path to share, if the page's own will not last
    bot: str = ""  # as for a place; the face is drawn over the cards

    @property
    def alt(self) -> str:
        return dotted(self.above, self.headline, self.below, *map(str, self.podium))


# Makes a preview from a route's parameters, or returns None for the site's own. It gets no
# request, so the result cannot depend on who asks.
Describe: TypeAlias = Callable[..., Preview | None]


def site_preview() -> Preview:
    return Preview(
        gettext("Spider Solitaire, alone or against your friends"),
        gettext(
            "Play Spider Solitaire, race your friends on the same deal, and watch live. "
            "Free, with no adverts."
        ),
        headline=gettext("Same deal. Who wins?"),
        below=gettext("Play alone, or race your friends"),
    )


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))
