"""What a format of race decides.

A format is a subclass of `Format` in a file of its own, in any app's `formats/` folder. Other code
never asks which format a race has. It calls `race.format`, or selects races with `having`.

A method that changes a race is given it by `locking.changing`. Any method may raise `Refused`.
"""
# ruff: noqa: B027 (an empty method is a step in which most formats do nothing)

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from django.db.models import Q, QuerySet

from game.protocol.errors import ErrorCode, Refused

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from game.accounts.models import User
    from game.play.models import Game
    from game.protocol.pages import RoomPage
    from game.races.clock import Clock
    from game.races.models import Race, Seat
    from game.races.own_races import Stage

FORMATS: dict[str, Format] = {}


class Search(NamedTuple):
    """A query for the sweep. `races` is called with the current time minus `delay`."""

    delay: timedelta
    races: Callable[[datetime], QuerySet[Race]]


def having(path: str = "", **rules: object) -> Q:
    """Selects the races, found at `path`, whose format has these rules."""
    names = [
        name
        for name, candidate in FORMATS.items()
        if all(getattr(candidate, rule) == value for rule, value in rules.items())
    ]
    return Q(**{f"{path}format_name__in": names})


class Format(ABC):
    name: ClassVar[str]  # stored with each race, so it never changes

    # Racers start together, so they must be in the room to keep it open or to go on to the next
    # round. Otherwise each seat has its own start, and is kept while its player is away.
    shared_start: ClassVar[bool]
    # The site fills the lobby with strangers, so it is not listed among the rooms.
    is_queue: ClassVar[bool] = False
    # Only those whom `members` names can see the race, and under the nicknames that it gives.
    members_only: ClassVar[bool] = False
    # Its lobby always needs a host, and one of the players is made host if it has none.
    needs_host: ClassVar[bool] = False
    # Even unrated, it shows nobody anything from which a racer's hidden cards could be worked out.
    guards_cards: ClassVar[bool] = False
    takes_latecomers: ClassVar[bool] = True  # for the next round
    can_play_again: ClassVar[bool] = True  # once its match is over
    # The race that follows it has the same format, and not the usual one for its terms.
    carries_over: ClassVar[bool] = False
    # How many lobbies one host may have open. Formats with the same limit share it.
    most_open: ClassVar[int | None] = None
    # The sweep runs these searches every second, and calls `move_on` for each race found.
    searches: ClassVar[tuple[Search, ...]] = ()

    title: ClassVar[StrOrPromise]  # in a player's own list, while they have no rival
    icon: ClassVar[str]
    invitation: ClassVar[StrOrPromise]  # the headline of its link's preview

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            FORMATS[cls.name] = cls()

    # Who may join

    def members(self, race: Race) -> Mapping[int, str]:
        """For a format that is `members_only`: each member's nickname, by their key."""
        return {}

    def before_seating(self, race: Race, player: User) -> None:
        """A last chance to refuse a player for whom there is a seat."""

    def absentees(self, race: Race) -> Collection[int]:
        """The players who lost their seat, and get one again as soon as they are back."""
        return ()

    def require_bot_allowed(self, race: Race, player_pk: int) -> None:
        """Refuse unless this player may add one of the site's bots."""
        if race.host_id != player_pk:
            raise Refused(ErrorCode.HOST_ONLY, "only the host can do that")
        if race.rated:
            raise Refused(ErrorCode.FRIENDLY_ONLY, "bots race in friendly rooms only")

    def before_bot(self, race: Race, player_pk: int) -> None:
        """The bot that this player asked for is about to be seated."""
        self.require_bot_allowed(race, player_pk)

    # How it gathers

    @abstractmethod
    def game_mode(self, race: Race) -> str:
        """The mode of this race's games."""

    def open(self, race: Race) -> None:
        """Fill in a new race, before it is first saved."""

    @abstractmethod
    def gather(self, race: Race) -> None:
        """Someone came or went, or time passed: free seats, find a host, start or expire."""

    @abstractmethod
    def note_presence(self, race: Race, came: Collection[int], went: Collection[int]) -> None:
        """The players of these seats have opened or closed the room's page."""

    def host_left(self, race: Race) -> None:
        """The host has left for good."""

    # How it starts

    @abstractmethod
    def start(self, race: Race, player_pk: int) -> None:
        """A player has pressed "Start"."""

    @abstractmethod
    def table_opened(self, seat: Seat, game: Game) -> None:
        """A racer has opened their table for the first time. The race is not locked."""

    # How it ends

    @abstractmethod
    def game_ended(self, race: Race, unfinished: Collection[int], won_at: datetime | None) -> None:
        """One game has ended, and was won if there is a `won_at`. The others' keys are given."""

    def is_due(self, race: Race) -> bool:
        """A last check of a race that the sweep has found, before it takes the lock."""
        return True

    @abstractmethod
    def move_on(self, race: Race) -> None:
        """The race's deadline has passed, or one of `searches` has found it."""

    @abstractmethod
    def close(self, race: Race) -> None:
        """The host wants nothing more to start. What is under way finishes first."""

    def seats_placed(self, race: Race) -> None:
        """The race has ended, or its places have changed since."""

    # What a viewer sees

    @abstractmethod
    def clock(self, race: Race, seat: Seat | None = None) -> Clock:
        """The clock that the player of this seat, or a spectator, is shown."""

    @abstractmethod
    def may_know_hidden_cards(self, race: Race, player_pk: int) -> bool:
        """Whether this player may have seen cards that a racer has yet to see."""

    def may_replay(self, race: Race, viewer: int | None) -> bool:
        return race.starts_at is not None and race.ended_at is not None

    def staying(self, seats: Collection[Seat]) -> Collection[Seat]:
        """The seats of a lobby that would race if it started now."""
        return seats

    def visit(self, race: Race, player: User) -> Race | str | None:
        """A player opens the room's page. The race is not locked.

        If this has moved the player or changed the race, it returns the race to show instead. It
        can also return the address of another page.
        """
        return None

    def add_to_page(self, page: RoomPage, race: Race, player: User | None) -> RoomPage:
        return page

    @abstractmethod
    def stage(self, race: Race, seat: Seat | None, *, hosting: bool) -> Stage:
        """Where the race stands for one of its players, in their own list."""

    @abstractmethod
    def timing_text(self, race: Race) -> str:
        """When and for how long it is raced, in a few words for a list."""
