import asyncio

import pytest

from spider_site.serving.concurrency_limit import ConcurrencyLimit, TooManyWaiting
from tests.support.loops import run


def test_a_sender_waits_behind_its_own_requests_and_nobody_else_does():
    async def scenario():
        limit, begun, finish = ConcurrencyLimit(running=2, total=4), [], asyncio.Event()

        async def request(sender, name):
            async with limit.slot(sender):
                begun.append(name)
                if sender == "flood":
                    await finish.wait()

        flood = [asyncio.create_task(request("flood", number)) for number in range(4)]
        await asyncio.create_task(request("bystander", "page"))
        assert begun == [0, 1, "page"]
        with pytest.raises(TooManyWaiting):
            await request("flood", "one too many")
        flood.pop().cancel()
        finish.set()
        await asyncio.gather(*flood)
        await request("flood", "later")
        assert begun == [0, 1, "page", 2, "later"]

    run(scenario())
