"""Closes the sockets of sessions that have ended, and of tokens that were revoked."""

from functools import partial
from typing import NamedTuple

from django.conf import settings

from game.accounts import sessions, tokens
from game.changes import player_topic
from game.protocol.errors import CloseCode
from game.realtime.plumbing.back_pressure import Sender
from game.realtime.plumbing.background import BackgroundJob, StaleSet
from game.realtime.plumbing.notifier import Notifier, Subscriber
from game.realtime.plumbing.threads import in_database

_POLL_SECONDS = 30


class Credential(NamedTuple):
    """What a socket connected with: a session's key, or a token's digest."""

    key: str
    is_token: bool = False


class SessionWatch:
    def __init__(self, notifier: Notifier) -> None:
        self._notifier = notifier
        self._sessions: dict[int, dict[Sender, Credential]] = {}
        self._subscribers: dict[int, Subscriber] = {}
        self._stale = StaleSet(self._check)
        self._polling = BackgroundJob(self._poll, every=_POLL_SECONDS)

    def has_room_for(self, player: int) -> bool:
        return len(self._sessions.get(player, ())) < int(settings.SPIDER_SOCKETS_PER_PLAYER)

    def add(self, player: int, credential: Credential, sender: Sender) -> None:
        if player not in self._sessions:
            self._sessions[player] = {}
            self._subscribers[player] = partial(self._stale.mark, player)
            self._notifier.subscribe(player_topic(player), self._subscribers[player])
        self._sessions[player][sender] = credential

    def remove(self, player: int, sender: Sender) -> None:
        del self._sessions[player][sender]
        if not self._sessions[player]:
            del self._sessions[player]
            self._notifier.unsubscribe(player_topic(player), self._subscribers.pop(player))

    async def _poll(self) -> None:
        self._stale.mark_all(self._sessions)

    async def _check(self, player_pks: list[int]) -> None:
        sockets = [(pk, *pair) for pk in player_pks for pair in self._sessions.get(pk, {}).items()]
        players = await in_database(_identify, {credential for _, _, credential in sockets})
        for player, sender, credential in sockets:
            if players.get(credential) != player:
                await sender.close(CloseCode.SESSION_ENDED)


def _identify(credentials: set[Credential]) -> dict[Credential, int]:
    """Maps each credential that is still valid to its player."""
    players: dict[Credential, int] = {}
    for is_token, identify in ((False, sessions.identify), (True, tokens.identify)):
        if keys := {one.key for one in credentials if one.is_token == is_token}:
            players |= {Credential(key, is_token): pk for key, pk in identify(keys).items()}
    return players
