"""What a player has done that achievements count. It is read from their games, and never stored.

Each count is a list with the id of the game or puzzle that raised it to 1, to 2, and so on. So its
length is the player's progress, and a result can tell which achievements it earned.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, QuerySet
from django.db.models.functions import Coalesce

from game.accounts.models import User
from game.dailies.history import History
from game.internals.prepared import prepared
from game.puzzles.models import FirstTry
from game.races.models import WINNING, Seat
from game.statistics.figures import Played, win_streaks

_QUICK_MS = 5 * 60_000
_FEW_MOVES = 120


class _Raced(NamedTuple):
    game: str
    place: int | None
    won: bool | None
    has_rival: bool  # a person, not a bot or a ghost
    has_ghost: bool  # a bot's game, or a replay of a person's
    rung: str | None
    club_deal: int | None


class Feats(NamedTuple):
    wins: list[str]
    two_suit_wins: list[str]
    four_suit_wins: list[str]
    wins_in_a_row: list[str]
    clean_wins: list[str]
    quick_wins: list[str]
    short_wins: list[str]
    days_won: list[str]
    days_in_a_row: list[str]
    gold_trophies: list[str]
    puzzles: list[str]
    puzzles_in_a_row: list[str]
    bots_beaten: list[str]
    races_with_people: list[str]
    races_won: list[str]
    club_deals: list[str]
    club_deals_won: list[str]


def feats_of(player: User, games: Sequence[Played], dailies: History) -> Feats:
    wins = [one for one in games if one.won]
    races = list(map(_Raced._make, _races(player.pk)))
    puzzles = _puzzles(player.pk)
    first_win_over: dict[str, str] = {}
    for race in races:
        if race.won and race.rung:
            first_win_over.setdefault(race.rung, race.game)
    return Feats(
        wins=[one.game for one in wins],
        two_suit_wins=[one.game for one in wins if one.suits == 2],
        four_suit_wins=[one.game for one in wins if one.suits == 4],
        wins_in_a_row=_records(win_streaks(games).items()),
        clean_wins=[one.game for one in wins if not one.assisted],
        quick_wins=[one.game for one in wins if 0 < one.time_ms < _QUICK_MS],
        short_wins=[one.game for one in wins if one.moves < _FEW_MOVES],
        days_won=list(dailies.trophy_after),
        days_in_a_row=_records(dailies.streak_after.items()),
        gold_trophies=[game for game, made in dailies.trophy_after.items() if not made.missing],
        puzzles=[key for key, solved in puzzles if solved],
        puzzles_in_a_row=_records(_puzzle_streaks(puzzles)),
        bots_beaten=list(first_win_over.values()),
        races_with_people=[one.game for one in races if one.place and one.has_rival],
        races_won=[one.game for one in races if one.won and (one.has_rival or one.has_ghost)],
        club_deals=[one.game for one in races if one.club_deal],
        club_deals_won=[one.game for one in races if one.club_deal and one.won and one.has_rival],
    )


def _records(streaks: Iterable[tuple[str, int]]) -> list[str]:
    """Of ids with the length of the streak that each made, those that made the longest so far."""
    records: list[str] = []
    for key, length in streaks:
        if length > len(records):
            records.append(key)
    return records


def _puzzle_streaks(puzzles: Iterable[tuple[str, bool]]) -> Iterable[tuple[str, int]]:
    length = 0
    for key, solved in puzzles:
        length = length + 1 if solved else 0
        yield key, length


@prepared
def _races(player: int) -> QuerySet[Seat, Any]:
    """In the order in which they were decided, which for an any-time race is when it closed."""
    played = Seat.objects.filter(game__result__moves__gt=0, game__result__voided=False)
    rivals = played.filter(race=OuterRef("race")).exclude(pk=OuterRef("pk"))
    seats = played.filter(player=player).order_by(
        Coalesce("race__ended_at", "game__ended_at"), "pk"
    )
    return seats.values_list(
        "game__public_id",
        "place",
        ExpressionWrapper(WINNING, BooleanField()),
        Exists(rivals),
        Exists(Seat.objects.filter(race=OuterRef("race"), ghost__isnull=False)),
        "race__ladder__rung",
        "race__club_deal",
    )


@prepared
def _puzzles(player: int) -> QuerySet[FirstTry, Any]:
    tries = FirstTry.objects.filter(player=player, solved__isnull=False)
    return tries.order_by("started_at", "pk").values_list("puzzle__key", "solved")
