import asyncio

import pytest
from django.http import HttpResponse

from spider_site.serving.concurrency_limit import ConcurrencyLimit, TooManyWaiting
from spider_site.serving.limited_handler import PageHandler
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


def test_once_an_address_has_met_a_limit_its_forms_take_turns_and_nothing_else_does(monkeypatch):
    async def scenario():
        handler, loop, begun = PageHandler(), asyncio.get_running_loop(), {}

        def in_thread(_threads, _respond, scope, *_):
            return begun.setdefault(scope["path"], loop.create_future())

        async def ask(name, method="POST", address="192.0.2.7"):
            headers = [(b"cookie", name.encode())]
            scope = {"path": name, "method": method, "client": [address], "headers": headers}
            task = asyncio.create_task(handler.answer(scope, None))
            await asyncio.sleep(0)  # it runs until it has to wait
            return task

        monkeypatch.setattr(loop, "run_in_executor", in_thread)
        refused, *tasks = await ask("refused"), await ask("beside it")
        begun["refused"].set_result(HttpResponse(status=429))
        await refused
        tasks += [await ask("first"), await ask("second"), await ask("page", "GET")]
        tasks.append(await ask("elsewhere", address="192.0.2.8"))
        assert list(begun) == ["refused", "beside it", "first", "page", "elsewhere"]
        for task in tasks:
            task.cancel()

    run(scenario())
