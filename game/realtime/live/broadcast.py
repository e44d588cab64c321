"""What a room has told its sockets, and the frames that tell it, each serialised once."""

from collections.abc import Mapping
from datetime import datetime

from game.engine.board import CardId
from game.play.state import LogState
from game.protocol.races import Chat, History, Phase, SeatBoard, SeatHistory, Standing, Tick, You
from game.races import spectating
from game.races.placing import places
from game.races.rooms import RoomFacts
from game.realtime.plumbing.back_pressure import Sender, frame

_NOBODY: frozenset[str] = frozenset()


class Broadcast:
    """One moment of a race. Given the moment before, it also knows what is new."""

    def __init__(
        self,
        facts: RoomFacts,
        states: Mapping[int, LogState],
        now: datetime,
        before: "Broadcast | None",
    ) -> None:
        self.facts = facts
        self.phase = facts.race.phase_at(now)
        self._states = states
        self._order = list(places(states, [seat.pk for seat in facts.seats if seat.voided]))
        self._public: frozenset[CardId] | None = spectating.public_cards(
            facts.race, states.values()
        )
        if before and before.facts is facts and before.phase is self.phase:
            self._room: str = before._room
        else:
            self._room = frame(facts.room(now))
        # They see shapes only, and hear nothing from the stands.
        self.racing = frozenset(
            seat.player_id
            for seat in facts.seats
            if seat.player_id and self.phase is not Phase.FINISHED
            if seat.pk not in states or not states[seat.pk].over
        )
        self._standings: dict[int, Standing] = {}
        self._boards: dict[int, SeatBoard] = {}
        for seat, state in states.items():
            self._show(seat, state, before)
        self._note_news(before)
        self._frames: dict[tuple[bool, bool, tuple[int, ...], frozenset[str]], list[str]] = {}

    def frames(self, *, whole: bool, player: int | None, watched: tuple[int, ...]) -> list[str]:
        """The `whole` room, or only what is new, for a socket that watches these seats."""
        racing, blocked = player in self.racing, self.facts.blocks.get(player or 0, _NOBODY)
        watched = () if racing else watched
        if whole and watched:
            # Not kept: clients choose these keys, and a quiet room's moment lasts for ever.
            return self._snapshot(racing, watched, blocked)
        key = (whole, racing, watched, blocked)
        if key not in self._frames:
            self._frames[key] = self._snapshot(*key[1:]) if whole else self._news(*key[1:])
        return self._frames[key]

    def boards(self, *, racing: bool, watched: tuple[int, ...]) -> str:
        return self._tick([], _among(self._boards, () if racing else watched))

    def _show(self, seat: int, state: LogState, before: "Broadcast | None") -> None:
        if before and before.phase is self.phase and before._states.get(seat) is state:
            self._standings[seat] = before._standings[seat]
            if before._public == self._public and seat in before._boards:
                self._boards[seat] = before._boards[seat]
                return
        else:
            self._standings[seat] = spectating.standing(seat, self.phase, state)
        if self.phase is not Phase.COUNTDOWN:
            self._boards[seat] = spectating.seat_board(seat, state, self._public)

    def _note_news(self, before: "Broadcast | None") -> None:
        """The first moment has no news: everyone who arrives is sent the whole room."""
        before = before or self
        self.seating_changed = self.facts is not before.facts or self.racing != before.racing
        self._new_room = self._room != before._room
        self._new_count = self.facts.headcount.viewers != before.facts.headcount.viewers
        self._new_order = self._order != before._order
        self._new_standings = [
            now for seat, now in self._standings.items() if now != before._standings.get(seat)
        ]
        self._new_boards = {
            seat: now for seat, now in self._boards.items() if now != before._boards.get(seat)
        }
        self._last_heard = max((line.id for line in before.facts.chat), default=0)

    def _snapshot(
        self, racing: bool, watched: tuple[int, ...], blocked: frozenset[str]
    ) -> list[str]:
        chart = [SeatHistory(seat, list(state.milestones)) for seat, state in self._states.items()]
        return [
            self._room,
            frame(History(chart)),
            self._tick(list(self._standings.values()), _among(self._boards, watched)),
            *self._chat(racing, blocked, after=0),
        ]

    def _news(self, racing: bool, watched: tuple[int, ...], blocked: frozenset[str]) -> list[str]:
        frames = [self._room] if self._new_room else []
        boards = _among(self._new_boards, watched)
        if self._new_standings or boards or self._new_count or self._new_order:
            frames.append(self._tick(self._new_standings, boards))
        return frames + self._chat(racing, blocked, after=self._last_heard)

    def _tick(self, standings: list[Standing], boards: list[SeatBoard]) -> str:
        return frame(Tick(self.facts.headcount.viewers, self._order, standings, boards))

    def _chat(self, racing: bool, blocked: frozenset[str], *, after: int) -> list[str]:
        audible = (line for line in self.facts.chat if not (racing and line.spectator))
        lines = [line for line in audible if line.id > after and line.speaker not in blocked]
        return [frame(Chat(lines))] if lines else []


def _among(boards: Mapping[int, SeatBoard], watched: tuple[int, ...]) -> list[SeatBoard]:
    return [boards[seat] for seat in watched if seat in boards]


class Viewer:
    def __init__(self, sender: Sender, player: int | None) -> None:
        self.player = player
        self.you: You | None = None
        self.skipped = False
        self._sender = sender
        self._watched: tuple[int, ...] = ()
        self._racing = False

    async def send_whole(self, moment: Broadcast) -> None:
        self.skipped = False
        self.you, self._racing = moment.facts.you(self.player), self.player in moment.racing
        room, *rest = moment.frames(whole=True, player=self.player, watched=self._watched)
        for text in (room, frame(self.you), *rest):
            await self._sender.send(text)

    async def send_news(self, moment: Broadcast) -> None:
        if self._sender.behind:
            self.skipped = True
        elif self.skipped or (moment.seating_changed and self._has_new_role(moment)):
            await self.send_whole(moment)
        else:
            for text in moment.frames(whole=False, player=self.player, watched=self._watched):
                await self._sender.send(text)

    async def watch(self, seats: tuple[int, ...], moment: Broadcast) -> None:
        self._watched = tuple(sorted(set(seats)))
        racing = self.player in moment.racing
        await self._sender.send(moment.boards(racing=racing, watched=self._watched))

    def _has_new_role(self, moment: Broadcast) -> bool:
        if self.player is None:
            return False
        role = (moment.facts.you(self.player), self.player in moment.racing)
        return role != (self.you, self._racing)
