"""Snapshots of a race, and the frames that take a socket from one to the next."""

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


class Subscription(NamedTuple):
    """All that a socket's frames depend on. Sockets that agree on it share them."""

    racing: bool = False  # a racer is sent shapes only, and no spectator's chat
    watched: tuple[int, ...] = ()
    blocked: frozenset[str] = frozenset()
    screen: bool = False  # a big screen, which racers can see


class Snapshot:
    """A race at one tick. It reuses the unchanged parts of `before`, so `is` finds changes."""

    def __init__(
        self,
        view: RoomView,
        states: Mapping[int, LogState],
        now: datetime,
        before: "Snapshot | None",
    ) -> None:
        facts = self.facts = view.facts
        self.view, self.phase, self._states = view, view.clock.phase_at(now), states
        self._lines = view.chat()
        self.serial = next(_serials)
        self._order = list(places(states, [seat.pk for seat in facts.seats if seat.voided]))
        self._public = spectating.public_cards(facts.race, states.values())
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
        self._frames: dict[tuple[int | None, Subscription], list[str]] = {}

    def _carry_over(self, before: "Snapshot") -> None:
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

    def _has_moved(self, seat: int, since: "Snapshot") -> bool:
        """Whether the board that is shown for the seat is another one."""
        now, then = self._shown.get(seat), since._shown.get(seat)
        return now is not then and (now is None or then is None or now.seq != then.seq)

    def whole(self, subscription: Subscription) -> list[str]:
        """Every frame, room first. Those with boards are not cached, or they would pile up."""
        shared = subscription._replace(watched=())
        if (None, shared) not in self._frames:
            chart = [SeatHistory(seat, list(one.milestones)) for seat, one in self._states.items()]
            self._frames[None, shared] = [self._room, frame(History(chart)), *self._chat(shared, 0)]
        room, history, *chat = self._frames[None, shared]
        standings = [self._standings[seat] for seat in self._states]
        return [room, history, self._tick(standings, self._boards_of(subscription)), *chat]

    def boards(self, subscription: Subscription) -> str:
        return self._tick([], self._boards_of(subscription))

    def news(self, last_sent: "Snapshot", subscription: Subscription) -> list[str]:
        """For a socket that has had everything up to `last_sent`."""
        key = (last_sent.serial, subscription)
        if key not in self._frames:
            self._frames[key] = self._news(last_sent, subscription)
        return self._frames[key]

    def has_urgent_news(self, last_sent: "Snapshot", subscription: Subscription) -> bool:
        """Whether the room, the chat or a watched board has changed, and not only the standings."""
        return (
            self._room is not last_sent._room
            or self._lines[-1:] != last_sent._lines[-1:]
            or any(self._has_moved(seat, last_sent) for seat in subscription.watched)
        )

    def _news(self, last_sent: "Snapshot", subscription: Subscription) -> list[str]:
        frames = [] if self._room is last_sent._room else [self._room]
        standings = [
            one for seat, one in self._standings.items() if one != last_sent._standings.get(seat)
        ]
        had = last_sent._boards_of(subscription)
        boards = [board for board in self._boards_of(subscription) if board not in had]
        if last_sent._public is not None:
            boards = [self._with_steps(board, last_sent) for board in boards]
        viewers = self.facts.headcount.viewers != last_sent.facts.headcount.viewers
        if standings or boards or viewers or self._order != last_sent._order:
            frames.append(self._tick(standings, boards))
        return frames + self._chat(subscription, last_sent._lines[-1].id if last_sent._lines else 0)

    def _with_steps(self, board: SeatBoard, last_sent: "Snapshot") -> SeatBoard:
        """A board that was held back comes with its moves, for the page to play one by one."""
        steps = spectating.steps_between(last_sent._shown[board.seat], self._shown[board.seat])
        return structs.replace(board, steps=steps)

    def _boards_of(self, subscription: Subscription) -> list[SeatBoard]:
        """A board is built only when someone first watches it."""
        if self.phase is Phase.COUNTDOWN:
            return []
        seats = [seat for seat in subscription.watched if seat in self._states]
        only = self._cards_for_screen if seats and subscription.screen else None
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

    def _chat(self, subscription: Subscription, after: int) -> list[str]:
        lines = [
            line
            for line in self._lines
            if line.id > after and line.speaker not in subscription.blocked
            if not ((subscription.racing or subscription.screen) and line.spectator)
        ]
        return [frame(Chat(lines))] if lines else []


class Viewer:
    """One socket in a room: what it has asked to see, and what it has been sent."""

    def __init__(
        self, sender: Sender, player: int | None, snapshot: Snapshot, *, screen: bool = False
    ) -> None:
        """A big `screen` is shown what a stranger may see or less, whoever is signed in on it."""
        self.session_player, self.player = player, None if screen else player
        self.last_sent = snapshot
        self.subscription = Subscription(screen=screen)
        self.sent_at = 0.0
        self.skipped = False
        self._sender = sender
        self._watched: tuple[int, ...] = ()
        self._you: You | None = None

    async def close_as_not_found(self) -> None:
        await self._sender.close(CloseCode.NOT_FOUND)

    async def send_whole(self, snapshot: Snapshot) -> None:
        self.last_sent, self.skipped = snapshot, False
        self._you, self.subscription = self._you_at(snapshot), self._subscription_at(snapshot)
        room, *rest = snapshot.whole(self.subscription)
        await self._send([room, frame(self._you), *rest])

    async def send_news(self, snapshot: Snapshot, now: float) -> None:
        """`sent_at` moves only if there was news. Otherwise a quiet room would tick for ever."""
        if snapshot.serial < self.last_sent.serial:  # it asked for a snapshot during this fan-out
            return
        last_sent, self.last_sent = self.last_sent, snapshot
        if self._sender.behind:
            self.skipped = True
        elif self.skipped or self._has_new_role(last_sent, snapshot):
            self.sent_at = now
            await self.send_whole(snapshot)
        elif frames := snapshot.news(last_sent, self.subscription):
            self.sent_at = now
            await self._send(frames)

    async def watch(self, seats: tuple[int, ...]) -> None:
        """Send these boards as of `last_sent`, since later news builds on that snapshot."""
        self._watched = tuple(sorted(set(seats)))
        self.subscription = self._subscription_at(self.last_sent)
        await self._sender.send(self.last_sent.boards(self.subscription))

    async def _send(self, frames: list[str]) -> None:
        for text in frames:
            await self._sender.send(text)

    def _subscription_at(self, snapshot: Snapshot) -> Subscription:
        racing = self.player in snapshot.racing
        blocked = snapshot.facts.blocks.get(self.player or 0)
        watched = () if racing else self._watched
        return Subscription(racing, watched, blocked or frozenset(), self.subscription.screen)

    def _you_at(self, snapshot: Snapshot) -> You:
        return you_in(snapshot.facts, self.session_player, screen=self.subscription.screen)

    def _has_new_role(self, last_sent: Snapshot, snapshot: Snapshot) -> bool:
        if snapshot.facts is last_sent.facts and snapshot.racing is last_sent.racing:
            return False
        if snapshot.view.role != last_sent.view.role:
            return True
        racing = self.player in snapshot.racing
        return (self._you_at(snapshot), racing) != (self._you, self.subscription.racing)
