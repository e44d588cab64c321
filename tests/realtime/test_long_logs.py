"""Sockets on very long games leave the database's threads to everyone else."""

import asyncio
from unittest.mock import Mock

from game.play.long_work import LONG_LOG
from game.play.state import LogEntry
from game.protocol.play import Pause, Resume
from game.realtime.live import games
from tests.play.logs import write_entries
from tests.support.loops import run
from tools.harness.players import account, solo_game


def long_game():
    game = solo_game(account())
    write_entries(game, [LogEntry("a", Pause(), 0), LogEntry("b", Resume(), 0)] * (LONG_LOG // 2))
    return game


def test_long_logs_are_read_once_each_and_in_turn_and_a_short_one_does_not_wait(db, monkeypatch):
    first, second, short = long_game().pk, long_game().pk, solo_game(account()).pk
    answers = {
        (pk, even_long): games._load([pk], even_long=even_long)
        for pk in (first, second, short)
        for even_long in (False, True)
    }
    reads = []

    async def in_database(_, pks, even_long):
        found = answers[pks[0], even_long]
        reads.extend(("begin", pk) for pk in found)
        await asyncio.sleep(0)
        reads.extend(("end", pk) for pk in found)
        return found

    async def connect_together():
        live = games.LiveGames(Mock())
        wanted = [first, second, first, second, short]
        return await asyncio.gather(*(live.observe([pk], Mock()) for pk in wanted))

    monkeypatch.setattr(games, "in_database", in_database)
    assert [one.current.state.seq for [one] in run(connect_together())] == [LONG_LOG] * 4 + [0]
    assert [read for read in reads if read[1] != short] == [
        (step, pk) for pk in (first, second) for step in ("begin", "end")
    ]
    assert reads.index(("end", short)) < reads.index(("end", first))
