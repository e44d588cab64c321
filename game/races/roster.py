"""Who is who in a match. Each racer keeps one mark and one name there, and shares neither."""

from itertools import count

from django.db.models import QuerySet

from game.accounts import nicknames
from game.accounts.models import User
from game.accounts.names import name_key
from game.prepared import prepared
from game.protocol.errors import ErrorCode, Refused
from game.races.models import Latecomer, Race, Seat, rounds_of


class Roster:
    """Everyone who has had a seat in the race's match or waits for one. Lock the race first."""

    def __init__(self, race: Race, *, also_waiting_in: Race | None = None) -> None:
        self._race = race
        self._seats = _seats_in_match(race.match_pk)
        queue = also_waiting_in or (race if race.starts_at else None)
        self._waiting = list(queue.latecomers.select_related("player")) if queue else []

    def seat_for(self, player: User, asked: str = "") -> Seat:
        """A seat that is yet to be saved. Raises `Refused` if the nickname `asked` is taken."""
        earlier = [seat.mark for seat in self._seats if seat.player_id == player.pk]
        mark = max(earlier, default=0) or self._free_mark()
        seat = Seat(race=self._race, player=player, nickname=self.name(player, asked), mark=mark)
        self._seats.append(seat)
        return seat

    def mark_for_ghost(self, level: str) -> int:
        """From round to round, a room's second easy bot is the same rival."""
        here = {seat.mark for seat in self._seats if seat.race_id == self._race.pk}
        alike = {seat.mark for seat in self._seats if seat.ghost and seat.ghost.bot == level}
        return min(alike - here if level else (), default=self._free_mark())

    def name(self, player: User, asked: str = "") -> str:
        """The nickname that they go by from now on. Raises `Refused` if that `asked` is taken."""
        if not player.is_guest:
            self._make_way_for(player)
            return ""
        taken = self._names_besides(player.pk)
        if not asked:
            own = [one.nickname for one in self._everyone() if one.player_id == player.pk]
            return own[-1] if own else nicknames.numbered(player.nickname, taken)
        if name_key(asked) in taken:
            raise Refused(ErrorCode.NAME_TAKEN, "someone here already has that name")
        nicknames.remember(player, asked)
        self.rename(player.pk, asked)
        return asked

    def rename(self, player_pk: int, nickname: str) -> None:
        for one in self._everyone():
            if one.player_id == player_pk and one.nickname != nickname:
                one.nickname = nickname
                if one.pk:
                    one.save(update_fields=["nickname"])

    def rename_or_number(self, player_pk: int, nickname: str) -> None:
        self.rename(player_pk, nicknames.numbered(nickname, self._names_besides(player_pk)))

    def _make_way_for(self, account: User) -> None:
        """An account cannot choose another name, so a guest who has the same gives it up."""
        for one in self._everyone():
            if one.player_id and one.nickname and name_key(one.nickname) == account.name_key:
                taken = self._names_besides(one.player_id) | {account.name_key}
                self.rename(one.player_id, nicknames.numbered(one.nickname, taken))

    def _names_besides(self, player_pk: int) -> set[str]:
        return {
            name_key(one.nickname) if one.player.is_guest else one.player.name_key
            for one in self._everyone()
            if one.player and one.player_id != player_pk
        }

    def _everyone(self) -> list[Seat | Latecomer]:
        return [*self._waiting, *self._seats]

    def _free_mark(self) -> int:
        used = {seat.mark for seat in self._seats}
        return next(mark for mark in count(1) if mark not in used)


@prepared
def _seats_in_match(match_pk: int) -> QuerySet[Seat]:
    seats = Seat.objects.filter(race__in=rounds_of(match_pk)).select_related("player", "ghost")
    names = ("player__name_key", "player__is_guest", "ghost__bot")
    return seats.only("race", "nickname", "mark", *names)
