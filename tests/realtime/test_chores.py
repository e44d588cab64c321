import asyncio
import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

from game.realtime.chores import Chore


class Owner:
    def __init__(self):
        self.worked = asyncio.Event()
        self.chore = Chore(self.work)

    async def work(self):
        self.worked.set()


def test_a_stopped_chore_frees_its_owner_without_the_cycle_collector():
    async def own_and_let_go():
        owner = Owner()
        owner.chore.nudge()
        await owner.worked.wait()
        await owner.chore.stopped()
        return weakref.ref(owner)

    gc.disable()
    try:
        with ThreadPoolExecutor(1) as thread:  # Playwright may have a loop running in this one.
            owner = thread.submit(asyncio.run, own_and_let_go()).result()
        assert owner() is None
    finally:
        gc.enable()
