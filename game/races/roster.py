"""The names and marks in a match. Each racer keeps theirs throughout, and no two are alike."""

from dataclasses import dataclass
from itertools import count
from typing import Any

from django.db.models import QuerySet

from game.accounts import nicknames
from game.accounts.models import User
from game.accounts.names import name_key
from game.internals.prepared import prepared
from game.protocol.errors import ErrorCode, Refused
from game.races.models import Latecomer, Race, Seat

_NAMING = ("player", "nickname", "player__is_guest", "player__name_key")


@dataclass(slots=True)
class _Entry:
    """A seat or a latecomer. Models would cost ten times as much, under the race's lock."""

    player_id: int | None
    nickname: str
    is_guest: bool | None
    account_key: str | None
    race_id: int | None = None
    mark: int = 0
    bot: str | None = None


class Roster:
    """Everyone who has had a seat in the race's match or waits for one. Lock the race first."""

    def __init__(self, race: Race, *, also_waiting_in: Race | None = None) -> None:
        self._race = race
        self._seats = [_Entry(*row) for row in _seats_in_match(race.match_id)]
        self._queue = also_waiting_in or (race if race.starts_at else None)
        waiting = self._queue.latecomers.values_list(*_NAMING) if self._queue else ()
        self._waiting = [_Entry(*row) for row in waiting]

    def seats_for(self, players: list[User]) -> list[Seat]:
        """Seats that are yet to be saved."""
        seats = [self.seat_for(player) for player in players]
        for seat, entry in zip(seats, self._seats[-len(seats) :], strict=True):
            seat.nickname = entry.nickname  # a later account may have taken the name
        return seats

    def seat_for(self, player: User, asked: str = "") -> Seat:
        """A seat that is yet to be saved. Raises `Refused` if the nickname `asked` is taken."""
        earlier = [seat.mark for seat in self._seats if seat.player_id == player.pk]
        mark, nickname = max(earlier, default=0) or self._free_mark(), self.name(player, asked)
        entry = _Entry(player.pk, nickname, player.is_guest, player.name_key, self._race.pk, mark)
        self._seats.append(entry)
        return Seat(race=self._race, player=player, nickname=nickname, mark=mark)

    def mark_for_ghost(self, bot: str) -> int:
        """A bot takes the mark that it had in an earlier round, if it is free."""
        here = {seat.mark for seat in self._seats if seat.race_id == self._race.pk}
        alike = {seat.mark for seat in self._seats if seat.bot == bot}
        return min(alike - here if bot else (), default=self._free_mark())

    def name(self, player: User, asked: str = "") -> str:
        """The nickname that they go by from now on. Raises `Refused` if that `asked` is taken."""
        if not player.is_guest:
            self._make_way_for(player)
            return ""
        taken = self._names_besides(player.pk)
        if not asked:
            own = [one.nickname for one in self._everyone() if one.player_id == player.pk]
            return own[-1] if own else nicknames.made_unique(player.nickname, taken)
        if name_key(asked) in taken:
            raise Refused(ErrorCode.NAME_TAKEN, "someone here already has that name")
        nicknames.remember(player, asked)
        self.rename(player.pk, asked)
        return asked

    def rename(self, player_pk: int, nickname: str) -> None:
        own = [one for one in self._everyone() if one.player_id == player_pk]
        if all(one.nickname == nickname for one in own):
            return
        for one in own:
            one.nickname = nickname
        seats = Seat.objects.filter(race__match=self._race.match_id, player=player_pk)
        seats.update(nickname=nickname)
        Latecomer.objects.filter(race=self._queue, player=player_pk).update(nickname=nickname)

    def rename_or_number(self, player_pk: int, nickname: str) -> None:
        self.rename(player_pk, nicknames.made_unique(nickname, self._names_besides(player_pk)))

    def _make_way_for(self, account: User) -> None:
        """An account cannot choose another name, so a guest who has the same gives it up."""
        for one in self._everyone():
            if one.player_id and one.nickname and name_key(one.nickname) == account.name_key:
                taken = self._names_besides(one.player_id) | {account.name_key}
                self.rename(one.player_id, nicknames.made_unique(one.nickname, taken))

    def _names_besides(self, player_pk: int) -> set[str]:
        return {
            name_key(one.nickname) if one.is_guest else one.account_key or ""
            for one in self._everyone()
            if one.player_id and one.player_id != player_pk
        }

    def _everyone(self) -> list[_Entry]:
        return [*self._waiting, *self._seats]

    def _free_mark(self) -> int:
        used = {seat.mark for seat in self._seats}
        return next(mark for mark in count(1) if mark not in used)


@prepared
def _seats_in_match(match_pk: int) -> QuerySet[Seat, tuple[Any, ...]]:
    seats = Seat.objects.filter(race__match=match_pk)
    return seats.values_list(*_NAMING, "race", "mark", "ghost__bot")
