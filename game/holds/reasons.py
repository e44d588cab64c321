"""Why a result is held, in words for its player."""

from django.utils.translation import gettext_lazy

from game.screening.verdicts import Reason

IN_PLAIN_WORDS = {
    Reason.PACE: gettext_lazy("Part of this game was played faster than we think a person can."),
    Reason.FOREKNOWLEDGE: gettext_lazy(
        "In your recent games, hidden cards suited your moves far more often than chance allows."
    ),
    Reason.PROGRAM: gettext_lazy(
        "These moves are the same, one after another, as one of our bots’, the hints’ or the "
        "analysis board’s."
    ),
}
