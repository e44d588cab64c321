"""What a link says of its page. A page's app describes it as a stranger would find it."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from django.utils.translation import gettext


class Place(NamedTuple):
    place: int
    name: str
    figure: str

    def __str__(self) -> str:
        return f"{self.place}. {self.name}, {self.figure}"


class Preview(NamedTuple):
    title: str
    description: str
    # The rest is drawn, but for `link`. The headline is in our own words: a line with a name in
    # it is left out if the font lacks its letters.
    headline: str
    above: str = ""
    below: str = ""
    podium: tuple[Place, ...] = ()  # up to three, shown in place of both lines
    link: str = ""  # a path that lasts longer than the page's own

    @property
    def alt(self) -> str:
        return dotted(self.above, self.headline, self.below, *map(str, self.podium))


# From a route's parameters. It is given no request, so it cannot depend on who asks. With None,
# the page has the site's own preview.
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
