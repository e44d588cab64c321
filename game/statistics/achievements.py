"""Achievements. Each is a goal for one of a player's feats, so past games earn a new one too."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.play.cast import CAST
from game.statistics.feats import Feats

STREAK_ICON = "bolt"


class Achievement(NamedTuple):
    icon: str
    name: str
    task: str
    goal: int
    progress: int
    earned_by: str | None  # the id of a game or a puzzle


class Track(NamedTuple):
    """The achievements of one feat, easiest first."""

    achievements: list[Achievement]

    @property
    def latest(self) -> Achievement | None:
        return next((one for one in reversed(self.achievements) if one.earned_by), None)

    @property
    def coming(self) -> Achievement | None:
        return next((one for one in self.achievements if not one.earned_by), None)


def tracks_of(feats: Feats) -> dict[str, list[Track]]:
    """By the heading under which they are shown."""
    return {
        _("Games"): _games(feats),
        _("Daily deal"): _dailies(feats),
        _("Puzzles and bots"): _puzzles_and_bots(feats),
        _("Races and clubs"): _races_and_clubs(feats),
    }


def every_achievement(tracks: dict[str, list[Track]]) -> list[Achievement]:
    return [one for group in tracks.values() for track in group for one in track.achievements]


def earned_by(key: str, feats: Feats) -> list[Achievement]:
    """Those that one game or puzzle earned."""
    return [one for one in every_achievement(tracks_of(feats)) if one.earned_by == key]


def nearest(tracks: dict[str, list[Track]]) -> list[Achievement]:
    """Under each heading, the one to come that is furthest along."""
    groups = ([track.coming for track in group if track.coming] for group in tracks.values())
    return [max(group, key=lambda one: one.progress / one.goal) for group in groups if group]


def _track(icon: str, feat: list[str], task: str, names: dict[int, str], once: str = "") -> Track:
    """`names` are by goal. `once` is the task of a goal of 1."""

    def achievement(goal: int, name: str) -> Achievement:
        earner = feat[goal - 1] if len(feat) >= goal else None
        text = once if goal == 1 else task % {"count": goal}
        return Achievement(icon, name, text, goal, len(feat), earner)

    return Track([achievement(goal, name) for goal, name in names.items()])


def _games(feats: Feats) -> list[Track]:
    return [
        _track(
            "cards",
            feats.wins,
            _("Win %(count)s games."),
            {
                1: _("First win"),
                10: _("Regular"),
                100: _("Old hand"),
                365: _("Card sharp"),
                1000: _("Master weaver"),
            },
            once=_("Win a game."),
        ),
        _track(
            "trophy",
            feats.two_suit_wins,
            _("Win %(count)s games with two suits."),
            {1: _("Red and black"), 25: _("Double thread"), 150: _("Heart of the web")},
            once=_("Win with two suits."),
        ),
        _track(
            "trophy",
            feats.four_suit_wins,
            _("Win %(count)s games with four suits."),
            {1: _("The real thing"), 10: _("Full colour"), 50: _("Black widow")},
            once=_("Win with four suits."),
        ),
        _track(
            STREAK_ICON,
            feats.wins_in_a_row,
            _("Win %(count)s games in a row."),
            {5: _("On a roll"), 15: _("Unbroken thread"), 40: _("Unstoppable")},
        ),
        _track(
            "hint",
            feats.clean_wins,
            _("Win %(count)s games with no help."),
            {1: _("Unaided"), 25: _("Self-taught"), 200: _("Purist")},
            once=_("Win with no help."),
        ),
        _track(
            "clock",
            feats.quick_wins,
            _("Win %(count)s games in under 5 minutes."),
            {1: _("Quick hands"), 50: _("Eight hands")},
            once=_("Win in under 5 minutes."),
        ),
        _track(
            "check",
            feats.short_wins,
            _("Win %(count)s games in under 120 moves."),
            {1: _("Straight there"), 50: _("Not a move wasted")},
            once=_("Win in under 120 moves."),
        ),
    ]


def _dailies(feats: Feats) -> list[Track]:
    return [
        _track(
            "calendar",
            feats.days_won,
            _("Win the daily deal on %(count)s dates."),
            {
                1: _("Good day"),
                30: _("Daily habit"),
                100: _("Hundred days"),
                365: _("Four seasons"),
            },
            once=_("Win a daily deal."),
        ),
        _track(
            STREAK_ICON,
            feats.days_in_a_row,
            _("Win the daily deal %(count)s days running."),
            {
                7: _("Perfect week"),
                30: _("Perfect month"),
                100: _("Like clockwork"),
                365: _("Perfect year"),
            },
        ),
        _track(
            "trophy",
            feats.gold_trophies,
            _("Win %(count)s gold trophies."),
            {1: _("Golden month"), 4: _("Collector"), 12: _("Full shelf")},
            once=_("Win a gold trophy."),
        ),
    ]


def _puzzles_and_bots(feats: Feats) -> list[Track]:
    return [
        _track(
            "hint",
            feats.puzzles,
            _("Solve %(count)s puzzles first time."),
            {1: _("Eureka"), 25: _("Puzzler"), 100: _("Untangler"), 500: _("Mastermind")},
            once=_("Solve a puzzle first time."),
        ),
        _track(
            STREAK_ICON,
            feats.puzzles_in_a_row,
            _("Solve %(count)s puzzles in a row."),
            {5: _("Sharp eye"), 15: _("Eight eyes")},
        ),
        _track(
            "bot",
            feats.bots_beaten,
            _("Beat %(count)s different bots of the ladder."),
            {
                1: _("First rung"),
                4: _("Climber"),
                8: _("Head for heights"),
                len(CAST): _("Top of the ladder"),
            },
            once=_("Beat a bot of the ladder."),
        ),
    ]


def _races_and_clubs(feats: Feats) -> list[Track]:
    return [
        _track(
            "flag",
            feats.races_won,
            _("Win %(count)s races."),
            {1: _("Front runner"), 25: _("Pace setter"), 200: pgettext("achievement", "Champion")},
            once=_("Win a race."),
        ),
        _track(
            "user",
            feats.races_with_people,
            _("Race other players %(count)s times."),
            {1: _("Good company"), 25: _("Familiar face"), 250: _("Veteran")},
            once=_("Race another player."),
        ),
        _track(
            "chat",
            feats.club_deals,
            _("Play %(count)s club deals."),
            {1: _("One of us"), 10: _("Loyal member"), 50: _("Pillar of the club")},
            once=_("Play a club’s deal."),
        ),
        _track(
            "trophy",
            feats.club_deals_won,
            _("Come first in %(count)s club deals."),
            {1: _("Talk of the club"), 20: _("Club legend")},
            once=_("Come first in a club’s deal."),
        ),
    ]
