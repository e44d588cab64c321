import asyncio
import gc
import weakref

from game.realtime.plumbing.background import BackgroundJob
from tests.support.loops import run


class Owner:
    def __init__(self):
        self.worked = asyncio.Event()
        self.chore = BackgroundJob(self.work)

    async def work(self):
        self.worked.set()


def test_a_stopped_chore_frees_its_owner_without_the_cycle_collector():
    async def own_and_let_go():
        owner = Owner()
        owner.chore.trigger()
        await owner.worked.wait()
        await owner.chore.stopped()
        return weakref.ref(owner)

    gc.disable()
    try:
        assert run(own_and_let_go())() is None
    finally:
        gc.enable()
