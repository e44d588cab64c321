"""Group commit, against the real database."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction
from django.utils import timezone

from game.play import log
from game.play.state import LogEntry
from game.protocol.play import Hint, Pause
from game.realtime.live import writer
from game.realtime.plumbing import write_queue
from game.realtime.plumbing.threads import in_writer
from tools.harness.players import account, solo_game

pytestmark = pytest.mark.django_db(transaction=True)


def first_line(game, act_id, event):
    return log.NewEntry(game.pk, 1, LogEntry(act_id, event, 0), timezone.now())


def run(story):
    async def then_disconnect():
        try:
            return await asyncio.wait_for(story(writer.Writer()), 60)
        finally:
            await in_writer(lambda: connection.close())

    # On a thread, since a browser's event loop may be running in this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, then_disconnect()).result()


def test_a_line_that_was_given_up_on_cannot_be_stored_in_its_successor_s_name():
    game = solo_game(account())

    async def story(writer):
        writer.append(first_line(game, "abandoned", Hint())).cancel()
        return await writer.append(first_line(game, "wanted", Pause()))

    assert run(story)
    assert [line.act_id for line in log.entries_of(game)] == ["wanted"]


def test_more_lines_than_fit_in_one_batch_are_all_stored(monkeypatch):
    monkeypatch.setattr(writer, "MAX_BATCH", 2)
    games = [solo_game(account()) for _ in range(5)]

    async def story(writer):
        return await asyncio.gather(*(writer.append(first_line(one, "a", Hint())) for one in games))

    assert run(story) == [True] * 5
    assert [game.entries.count() for game in games] == [1] * 5


def test_moves_that_wait_for_the_database_go_before_the_next_transaction(monkeypatch):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL has many writers at once")
    monkeypatch.setattr(write_queue, "_PATIENCE_SECONDS", 60)
    game, waiting = solo_game(account()), threading.Event()
    append = log.append
    monkeypatch.setattr(log, "append", lambda batch: waiting.set() or append(batch))

    with ThreadPoolExecutor(1) as thread:
        with transaction.atomic():
            thread.submit(write_queue.append_first, [first_line(game, "a", Hint())])
            assert waiting.wait(60)
        with transaction.atomic():
            assert game.entries.count() == 1
        thread.submit(lambda: connection.close())
