"""A race from moment to moment, and the frames that take each socket from one to the next."""

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from itertools import count
from typing import NamedTuple

from msgspec import structs

from game.engine.board import CardId
from game.play.state import Checkpoint, LogState
from game.protocol.errors import CloseCode
from game.protocol.races import Chat, History, Phase, SeatBoard, SeatHistory, Standing, Tick, You
from game.races import spectating
from game.races.placing import places
from game.races.room_view import RoomView, you_in
from game.realtime.plumbing.back_pressure import Sender, frame

_serials = count()


class Interest(NamedTuple):
    """All that a socket's frames depend on. Sockets that agree on it share them."""

    racing: bool = False  # they see shapes only, and hear nothing from the stands
    watched: tuple[int, ...] = ()
    blocked: frozenset[str] = frozenset()
    screen: bool = False  # a big screen, which racers can see


class Moment:
    """What is unchanged since the moment `before` is the same object, and compares at once."""

    def __init__(
        self,
        view: RoomView,
        states: Mapping[int, LogState],
        now: datetime,
        before: "Moment | None",
    ) -> None:
        facts = self.facts = view.facts
        self.view, self.phase, self._states = view, view.clock.phase_at(now), states
        self._lines = view.chat()
        self.serial = next(_serials)
        self._order = list(places(states, [seat.pk for seat in facts.seats if seat.voided]))
        self._public: frozenset[CardId] | None = spectating.public_cards(
            facts.race, states.values()
        )
        self.racing = frozenset(
            player
            for player, seat in facts.seating.items()
            if self.phase is not Phase.FINISHED and not (seat.pk in states and states[seat.pk].over)
        )
        # Frames take cards and shapes from these alone, and only totals from the states.
        self._shown: dict[int, Checkpoint] = {}
        self._standings: dict[int, Standing] = {}
        self._boards: dict[int, SeatBoard] = {}
        self._screen_boards: dict[int, SeatBoard] = {}
        self._room = ""
        if before and before.phase is self.phase:
            self._carry_over(before)
        self._room = self._room or frame(view.room(now))
        if before and before._room == self._room:
            self._room = before._room
        for seat in states.keys() - self._standings.keys():
            shown = self._shown[seat] = spectating.safe_checkpoint(states[seat], self._public)
            self._standings[seat] = spectating.standing(seat, self.phase, states[seat], shown)
            if before and seat in before._boards and not self._has_moved(seat, before):
                self._boards[seat] = before._boards[seat]
        self._frames: dict[tuple[int | None, Interest], list[str]] = {}

    def _carry_over(self, before: "Moment") -> None:
        if before.facts is self.facts:
            self._room = before._room
        if before.racing == self.racing:
            self.racing = before.racing
        if before._public != self._public:
            return
        for seat, state in self._states.items():
            if before._states.get(seat) is state:
                self._shown[seat] = before._shown[seat]
                self._standings[seat] = before._standings[seat]
                if seat in before._boards:
                    self._boards[seat] = before._boards[seat]

    def _has_moved(self, seat: int, since: "Moment") -> bool:
        """Whether the board that is shown for the seat is another one."""
        now, then = self._shown.get(seat), since._shown.get(seat)
        return now is not then and (now is None or then is None or now.seq != then.seq)

    def snapshot(self, interest: Interest) -> list[str]:
        """The room comes first. Boards are not kept: a quiet room's moment lasts for ever."""
        shared = interest._replace(watched=())
        if (None, shared) not in self._frames:
            chart = [SeatHistory(seat, list(one.milestones)) for seat, one in self._states.items()]
            self._frames[None, shared] = [self._room, frame(History(chart)), *self._chat(shared, 0)]
        room, history, *chat = self._frames[None, shared]
        standings = [self._standings[seat] for seat in self._states]
        return [room, history, self._tick(standings, self._boards_of(interest)), *chat]

    def boards(self, interest: Interest) -> str:
        return self._tick([], self._boards_of(interest))

    def news(self, told: "Moment", interest: Interest) -> list[str]:
        """For a socket that has had everything up to the moment `told`."""
        key = (told.serial, interest)
        if key not in self._frames:
            self._frames[key] = self._news(told, interest)
        return self._frames[key]

    def presses(self, told: "Moment", interest: Interest) -> bool:
        """Whether there is news of the room or of a watched board, and not just of the field."""
        return (
            self._room is not told._room
            or self._lines[-1:] != told._lines[-1:]
            or any(self._has_moved(seat, told) for seat in interest.watched)
        )

    def _news(self, told: "Moment", interest: Interest) -> list[str]:
        frames = [] if self._room is told._room else [self._room]
        standings = [
            one for seat, one in self._standings.items() if one != told._standings.get(seat)
        ]
        had = told._boards_of(interest)
        boards = [board for board in self._boards_of(interest) if board not in had]
        if told._public is not None:
            boards = [self._with_steps(board, told) for board in boards]
        viewers = self.facts.headcount.viewers != told.facts.headcount.viewers
        if standings or boards or viewers or self._order != told._order:
            frames.append(self._tick(standings, boards))
        return frames + self._chat(interest, told._lines[-1].id if told._lines else 0)

    def _with_steps(self, board: SeatBoard, told: "Moment") -> SeatBoard:
        """A board that was held back comes with its moves, for the page to play one by one."""
        steps = spectating.steps_between(told._shown[board.seat], self._shown[board.seat])
        return structs.replace(board, steps=steps)

    def _boards_of(self, interest: Interest) -> list[SeatBoard]:
        """Each is drawn only if someone watches it."""
        if self.phase is Phase.COUNTDOWN:
            return []
        seats = [seat for seat in interest.watched if seat in self._states]
        only = self._cards_for_screen if seats and interest.screen else None
        drawn = self._boards if only is None else self._screen_boards
        for seat in seats:
            if seat not in drawn:
                drawn[seat] = spectating.seat_board(seat, self._shown[seat], only)
        return [drawn[seat] for seat in seats]

    @cached_property
    def _cards_for_screen(self) -> frozenset[CardId] | None:
        return spectating.cards_for_screen(self.facts.race, self._states, self.facts.no_shows)

    def _tick(self, standings: list[Standing], boards: list[SeatBoard]) -> str:
        return frame(Tick(self.facts.headcount.viewers, self._order, standings, boards))

    def _chat(self, interest: Interest, after: int) -> list[str]:
        lines = [
            line
            for line in self._lines
            if line.id > after and line.speaker not in interest.blocked
            if not ((interest.racing or interest.screen) and line.spectator)
        ]
        return [frame(Chat(lines))] if lines else []


class Viewer:
    """One socket in a room: what it has asked to see, and what it has been told."""

    def __init__(
        self, sender: Sender, player: int | None, moment: Moment, *, screen: bool = False
    ) -> None:
        """A big `screen` is shown what a stranger may see or less, whoever is signed in on it."""
        self.session_player, self.player = player, None if screen else player
        self.told = moment
        self.interest = Interest(screen=screen)
        self.told_at = 0.0
        self.skipped = False
        self._sender = sender
        self._watched: tuple[int, ...] = ()
        self._you: You | None = None

    async def turn_out(self) -> None:
        await self._sender.close(CloseCode.NOT_FOUND)

    async def send_whole(self, moment: Moment) -> None:
        self.told, self.skipped = moment, False
        self._you, self.interest = self._you_at(moment), self._interest_at(moment)
        room, *rest = moment.snapshot(self.interest)
        await self._send([room, frame(self._you), *rest])

    async def send_news(self, moment: Moment, now: float) -> None:
        """Only news counts as telling, or viewers would take turns to wait for none, for ever."""
        if moment.serial < self.told.serial:  # it asked for a snapshot during this fan-out
            return
        told, self.told = self.told, moment
        if self._sender.behind:
            self.skipped = True
        elif self.skipped or self._has_new_role(told, moment):
            self.told_at = now
            await self.send_whole(moment)
        elif frames := moment.news(told, self.interest):
            self.told_at = now
            await self._send(frames)

    async def watch(self, seats: tuple[int, ...]) -> None:
        """As of the moment that it was last told, from which its news goes on."""
        self._watched = tuple(sorted(set(seats)))
        self.interest = self._interest_at(self.told)
        await self._sender.send(self.told.boards(self.interest))

    async def _send(self, frames: list[str]) -> None:
        for text in frames:
            await self._sender.send(text)

    def _interest_at(self, moment: Moment) -> Interest:
        racing, blocked = self.player in moment.racing, moment.facts.blocks.get(self.player or 0)
        watched = () if racing else self._watched
        return Interest(racing, watched, blocked or frozenset(), self.interest.screen)

    def _you_at(self, moment: Moment) -> You:
        return you_in(moment.facts, self.session_player, screen=self.interest.screen)

    def _has_new_role(self, told: Moment, moment: Moment) -> bool:
        if moment.facts is told.facts and moment.racing is told.racing:
            return False
        if moment.view.role != told.view.role:
            return True
        racing = self.player in moment.racing
        return (self._you_at(moment), racing) != (self._you, self.interest.racing)
