"""Sends each player socket its challenges, and keeps its player marked as online."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from game.batches import batches
from game.realtime.plumbing.back_pressure import Sender, frame
from game.realtime.plumbing.background import BackgroundJob, StaleSet
from game.realtime.plumbing.notifier import Notifier
from game.realtime.plumbing.threads import in_database
from game.social import presence
from game.social.challenges import challenges_topic
from game.social.notices import note_shown
from game.social.presenting import challenge_lists

# How soon an expiry, or a lost announcement, is noticed.
_POLL_SECONDS = 5


class ChallengeFeeds:
    def __init__(self, notifier: Notifier) -> None:
        self._notifier = notifier
        # The frame that each of a player's sockets was last sent.
        self._sent: dict[int, dict[Sender, str]] = {}
        self._away: set[Sender] = set()  # the sockets of pages that are out of sight
        self._stale = StaleSet(self._refresh, rest=0)
        # Players marked online since the last heartbeat. Their next page need not write it again.
        self._marked: set[int] = set()
        self._marking = BackgroundJob(self._mark_online, rest=0.2)
        self._polling = BackgroundJob(self._poll, every=_POLL_SECONDS)
        self._beating = BackgroundJob(self._heartbeat, every=presence.HEARTBEAT.total_seconds())

    @contextmanager
    def hold(self, player: int, sender: Sender) -> Iterator[None]:
        topic, subscriber = challenges_topic(player), partial(self._stale.mark, player)
        self._notifier.subscribe(topic, subscriber)
        self._sent.setdefault(player, {})
        self.resend(player, sender)
        if player not in self._marked:
            self._marking.trigger()
        try:
            yield
        finally:
            self._notifier.unsubscribe(topic, subscriber)
            self._away.discard(sender)
            del self._sent[player][sender]
            if not self._sent[player]:
                del self._sent[player]

    def resend(self, player: int, sender: Sender) -> None:
        self._sent[player][sender] = ""
        self._stale.mark(player)

    def set_away(self, player: int, sender: Sender, away: bool) -> None:
        if away:
            self._away.add(sender)
        elif sender in self._away:
            self._away.remove(sender)
            self.resend(player, sender)

    async def _poll(self) -> None:
        self._stale.mark_all(self._sent)

    async def _refresh(self, players: list[int]) -> None:
        shown: list[int] = []
        for player, challenges in (await in_database(challenge_lists, players)).items():
            text, sent = frame(challenges), self._sent.get(player, {})
            behind = [sender for sender, last in sent.items() if last != text]
            sent.update(dict.fromkeys(behind, text))
            for sender in behind:
                await sender.send(text)
            if not self._away.issuperset(behind):
                shown += [one.id for one in challenges.challenges if not one.yours]
        if shown:
            await in_database(note_shown, shown)

    async def _heartbeat(self) -> None:
        self._marked.clear()
        self._marking.trigger()

    async def _mark_online(self) -> None:
        for batch in batches(self._sent.keys() - self._marked):
            await in_database(presence.renew, batch)
            self._marked.update(batch)
