import asyncio

from django.db import OperationalError

from game.realtime.plumbing.background import StaleSet
from tests.support.loops import run


def test_keys_stay_marked_until_a_refresh_succeeds():
    async def refreshed_after_a_fault():
        tries, done = [], asyncio.Event()

        async def refresh(keys):
            tries.append(sorted(keys))
            if len(tries) == 1:
                raise OperationalError
            done.set()

        StaleSet(refresh).mark_all([1, 2, 1])
        await done.wait()
        return tries

    assert run(refreshed_after_a_fault()) == [[1, 2], [1, 2]]
