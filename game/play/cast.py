"""The site's own bots. Each plays at one level and one pace, wherever a player meets it.

A new one is a row here and a drawing in `spider_site/static/site/bots/`. Check its place with
`scripts/bench ladder`, and if its level is new at its suits, run `python -m tools.ladder_book`.
"""

from dataclasses import dataclass

from django.templatetags.static import static
from django.utils.functional import Promise
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from game.engine.cards import SuitCount
from game.mind.levels import LEVELS, Level


@dataclass(frozen=True, eq=False)
class Bot:
    name: str  # the same in every language
    suits: SuitCount  # on the ladder
    level: str
    slowness: float  # times its level's usual pauses
    line: Promise  # what it says of itself

    @property
    def slug(self) -> str:
        """Games and ladder races are stored under it, so it never changes."""
        return self.name.lower()

    @property
    def labelled_name(self) -> str:
        return gettext("%(nickname)s (bot)") % {"nickname": self.name}

    @property
    def face(self) -> str:
        return static(f"site/bots/{self.slug}.svg")

    @property
    def paced_level(self) -> Level:
        usual = LEVELS[self.level]
        return usual._replace(
            thought_ms=round(usual.thought_ms * self.slowness),
            move_ms=round(usual.move_ms * self.slowness),
        )


# In the ladder's order, from the bottom.
CAST = (
    Bot("Pixel", 1, "easy", 2.4, _("I’m new at this too. Let’s take our time.")),
    Bot("Domino", 1, "easy", 1.8, _("One card falls and the rest follow. Usually.")),
    Bot("Zigzag", 1, "easy", 1.45, _("Why go straight when there are ten columns?")),
    Bot("Tango", 1, "medium", 1.8, _("Two steps forward, and never one back.")),
    Bot("Radar", 2, "medium", 2.2, _("I can spot an empty column a mile off.")),
    Bot("Sphinx", 2, "medium", 1.6, _("Every deal is a riddle. I collect them.")),
    Bot("Turbo", 2, "hard", 2.4, _("Still thinking? See you at the finish.")),
    Bot("Vortex", 2, "hard", 1.95, _("Blink, and there goes another column.")),
    Bot("Titan", 4, "hard", 3.0, _("I am slow. So is a glacier.")),
    Bot("Arachne", 4, "hard", 1.0, _("Eight legs, eight runs. Do come in.")),
    Bot("Pallas", 4, "expert", 1.0, _("I taught the others all they know. Not all I know.")),
)
BOTS = {bot.slug: bot for bot in CAST}

# Who plays when only a level is asked for.
FOR_LEVEL = {
    "easy": BOTS["zigzag"],
    "medium": BOTS["sphinx"],
    "hard": BOTS["vortex"],
    "expert": BOTS["pallas"],
}
