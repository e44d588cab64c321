"""One socket in a room: what it has asked to see, and what it is owed."""

from game.protocol.races import You
from game.realtime.broadcast import Broadcast
from game.realtime.outlet import Outlet, frame


class Viewer:
    def __init__(self, outlet: Outlet, player: int | None) -> None:
        self.player = player
        self.you: You | None = None
        self.skipped = False
        self._outlet = outlet
        self._watched: tuple[int, ...] = ()
        self._racing = False

    async def send_whole(self, moment: Broadcast) -> None:
        self.skipped = False
        self.you, self._racing = moment.facts.you(self.player), self.player in moment.racing
        room, *rest = moment.frames(whole=True, player=self.player, watched=self._watched)
        for text in (room, frame(self.you), *rest):
            await self._outlet.send(text)

    async def send_news(self, moment: Broadcast) -> None:
        if self._outlet.behind:
            self.skipped = True
        elif self.skipped or (moment.seating_changed and self._has_new_role(moment)):
            await self.send_whole(moment)
        else:
            for text in moment.frames(whole=False, player=self.player, watched=self._watched):
                await self._outlet.send(text)

    async def watch(self, seats: tuple[int, ...], moment: Broadcast) -> None:
        self._watched = tuple(sorted(set(seats)))
        racing = self.player in moment.racing
        await self._outlet.send(moment.boards(racing=racing, watched=self._watched))

    def _has_new_role(self, moment: Broadcast) -> bool:
        if self.player is None:
            return False
        role = (moment.facts.you(self.player), self.player in moment.racing)
        return role != (self.you, self._racing)
