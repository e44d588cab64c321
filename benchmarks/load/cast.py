"""Guests, games and races, made directly in the database, and the clients that use them."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from datetime import timedelta
from itertools import cycle
from time import monotonic
from typing import NamedTuple

from django.db import transaction

from benchmarks.load.clients import Player, Spectator, close_all, open_all
from benchmarks.load.lines import SEED, SUITS
from game.accounts.guests import create_guest
from game.accounts.models import User
from game.play import dealing
from game.play.models import Game
from game.races import lifecycle, lobby, placing, spectating
from game.races.lifecycle import arrange
from game.races.models import Race
from game.races.placing import places
from game.races.terms import Terms
from tools.harness.sessions import open_session


class Guest(NamedTuple):
    user: User
    session: str


@transaction.atomic
def new_guests(count: int) -> list[Guest]:
    return [Guest(user, open_session(user)) for user in (create_guest() for _ in range(count))]


def solo_players(ports: Sequence[int], count: int) -> list[Player]:
    guests, deal = new_guests(count), dealing.typed_deal(SEED, SUITS)
    games = Game.objects.bulk_create(Game(player=guest.user, deal=deal) for guest in guests)
    return [
        Player(ports, game_path(game), guest.session)
        for guest, game in zip(guests, games, strict=True)
    ]


def game_path(game: Game) -> str:
    return f"/ws/games/{game.public_id}/"


class Contest:
    """A race that is counting down. Its racers follow the standings too, as their pages do."""

    def __init__(
        self, ports: Sequence[int], racers: list[Guest], crowd: list[Guest], seconds: int = 3600
    ) -> None:
        host, terms = racers[0].user, Terms(suits=SUITS, time_limit=timedelta(seconds=seconds))
        with transaction.atomic():
            self.race_pk = arrange(host, terms, dealing.typed_deal(SEED, SUITS)).pk
            for racer in racers[1:]:
                lobby.join(self.race_pk, racer.user.pk)
            lobby.start(self.race_pk, host.pk)
        race = self.race()
        path = f"/ws/races/{race.code}/"
        self.starts_at = monotonic() + lifecycle.COUNTDOWN.total_seconds()
        self.players = {
            seat.pk: Player(ports, f"{path}games/{seat.game.public_id}/", racer.session)
            for seat, racer in zip(race.seats.select_related("game"), racers, strict=True)
            if seat.game
        }
        self.spectators = [
            Spectator(ports, path, guest.session, seat)
            for guest, seat in zip(crowd, cycle(self.players))
        ]
        self._screens = [Spectator(ports, path, racer.session, None) for racer in racers]

    def race(self) -> Race:
        return Race.objects.get(pk=self.race_pk)

    @asynccontextmanager
    async def watched(self) -> AsyncIterator[None]:
        """Entered once everyone has the standings and their board."""
        everyone = [*self._screens, *self.spectators]
        await open_all(everyone)
        async with asyncio.TaskGroup() as tasks:
            jobs = [job for one in everyone for job in (one.follow(), one.keep_pinging())]
            following = [tasks.create_task(job) for job in jobs]
            await asyncio.sleep(self.starts_at - monotonic())
            while not all(spectator.board for spectator in self.spectators):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            yield
            for task in following:
                task.cancel()
        await close_all(everyone)

    async def mismatched(self, patience: float = 3) -> int:
        """How many spectators still differ from the stored logs after waiting that long."""
        race = self.race()
        states = placing.seat_states(race)
        public = spectating.public_cards(race, states.values())
        shown = {seat: spectating.safe_checkpoint(states[seat], public) for seat in states}
        standings = {
            seat: spectating.standing(seat, race.phase, states[seat], shown[seat])
            for seat in states
        }
        boards = {seat: spectating.seat_board(seat, shown[seat]) for seat in states}
        order, deadline = list(places(states)), monotonic() + patience
        while True:
            wrong = sum(
                (one.standings, one.order, one.board) != (standings, order, boards[one.seat or 0])
                for one in self.spectators
            )
            if not wrong or monotonic() > deadline:
                return wrong
            await asyncio.sleep(0.1)
