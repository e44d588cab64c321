"""Socket commands: the wait for the server to carry one out, in a fresh game, room or challenge."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, get_args

from django.db import transaction
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Origin

from benchmarks.everything.sites import FilledSite, Timing
from game.accounts.guests import create_guest
from game.accounts.models import User
from game.arenas import chat as arena_chat
from game.arenas import entering
from game.play.models import Game
from game.protocol.arenas import ArenaRequest
from game.protocol.play import Act, Command, GameRequest
from game.protocol.races import RaceRequest
from game.protocol.social import PlayerRequest
from game.races import chat, lobby
from game.social import challenges
from tools.harness.arenas import arena_of
from tools.harness.orm import orm_at
from tools.harness.players import account, play, room, running_race
from tools.harness.sessions import cookie_header, open_session
from tools.harness.winning import ACTIONS


class _Scene(NamedTuple):
    path: str
    player: User
    message: dict[str, Any]


def _at_table(filled: FilledSite, command: str) -> _Scene:
    first = {"undo": [ACTIONS[0]], "resume": [["pause"]]}
    game = filled.long_game(filled.sample.rival)
    state = play(game, first.get(command, []))
    message: dict[str, Any] = {"type": command, "token": "any"}
    if command in _tags(Command):
        action = ACTIONS[0] if command == "move" else [command]
        message = {"type": "act", "id": "timed", "base": state.seq, "action": action}
    return _Scene(f"/ws/games/{game.public_id}/", filled.sample.rival, message)


def _in_room(filled: FilledSite, command: str) -> _Scene:
    host, guest = account(), create_guest()
    if command in ("rematch", "close"):
        race = running_race(host, *filled.racers, rounds=3)
        for game in Game.objects.filter(seat__race=race):
            play(game, [*ACTIONS[:5], ["stop"]])
        return _Scene(f"/ws/races/{race.code}/", host, {"type": command})
    race = room(host, *filled.racers)
    if command != "join":
        lobby.join(race.pk, guest.pk, "A nickname")
    race.seats.update(ready=True)
    chat.say(race.pk, filled.racers[0].pk, "Hello")
    seats = list(race.seats.values_list("pk", flat=True))
    message = {
        "type": command,
        "token": "any",
        "ready": False,
        "learning": True,
        "seat": seats[-1],
        "seats": seats[:4],
        "text": "Hello",
        "reaction": "wow",
        "line": race.remarks.get().pk,
    }
    return _Scene(
        f"/ws/races/{race.code}/", guest if command in ("join", "ready") else host, message
    )


def _challenged(filled: FilledSite, command: str) -> _Scene:
    player, challenger = filled.sample.player, account()
    challenge = challenges.send(challenger.pk, player.pk, suits=1, rated=True)
    message = {"type": command, "token": "any", "challenge": challenge.pk, "away": True}
    return _Scene("/ws/player/", player, message)


def _in_arena(filled: FilledSite, command: str) -> _Scene:
    organiser, guest = account(), create_guest()
    arena = arena_of(organiser, *filled.racers, *([] if command == "join" else [organiser]))
    entering.join(arena.pk, guest.pk, "A nickname")
    arena_chat.say(arena, guest.pk, text="Hello")
    message = {
        "type": command,
        "token": "any",
        "page": 1,
        "entrant": arena.entrants.get(player=guest).pk,
        "text": "Hello",
        "reaction": "wow",
        "line": arena.remarks.get().pk,
    }
    return _Scene(f"/ws/arenas/{arena.code}/", organiser, message)


def timings(sites: Sequence[FilledSite], rounds: int) -> Iterator[Timing]:
    sockets = [
        ("game", _at_table, [*_tags(Command), *_tags(GameRequest)]),
        ("race", _in_room, _tags(RaceRequest)),
        ("arena", _in_arena, _tags(ArenaRequest)),
        ("player", _challenged, _tags(PlayerRequest)),
    ]
    for socket, set_scene, commands in sockets:
        opening: list[list[float]] = []
        for command in commands:
            try:
                tries = [[_try(site, set_scene, command) for site in sites] for _ in range(rounds)]
            except _RefusedError as error:
                yield Timing(f"{socket} socket: {command} ({error})")
                continue
            opening += ([opened for opened, _ in each] for each in tries)
            yield Timing(f"{socket} socket: {command}", _best([[ms for _, ms in t] for t in tries]))
        yield Timing(f"{socket} socket: opening it", _best(opening))


def _best(rounds: list[list[float]]) -> list[float]:
    return [round(min(of_site), 2) for of_site in zip(*rounds, strict=True)]


def _tags(union: object) -> list[str]:
    """An act is timed as each of the commands that it can carry."""
    return [kind.__struct_config__.tag for kind in get_args(union) if kind is not Act]


class _RefusedError(Exception):
    pass


def _try(
    filled: FilledSite, set_scene: Callable[[FilledSite, str], _Scene], command: str
) -> tuple[float, float]:
    """How long the socket took to open, and then to carry out the command, in milliseconds."""
    site = filled.site
    with orm_at(site.env), transaction.atomic():
        path, player, message = set_scene(filled, command)
        cookie = cookie_header(open_session(player))
    began = time.perf_counter()
    with connect(
        site.socket_url(path), origin=Origin(site.url), additional_headers=cookie, proxy=None
    ) as socket:
        _wait_for_pong(socket)
        opened = time.perf_counter()
        socket.send(json.dumps(message))
        if answer := {"act": "ack", "assess": "assessment"}.get(message["type"]):
            _wait_for(socket, answer)
        else:
            _wait_for_pong(socket)
        return 1000 * (opened - began), 1000 * (time.perf_counter() - opened)


def _wait_for_pong(socket: ClientConnection) -> None:
    """A socket's commands are carried out in order, so the pong follows all that came before."""
    socket.send('{"type": "ping"}')
    _wait_for(socket, "pong")


def _wait_for(socket: ClientConnection, kind: str) -> None:
    while (message := json.loads(socket.recv(timeout=60)))["type"] != kind:
        if message["type"] == "error":
            raise _RefusedError(message["message"])
