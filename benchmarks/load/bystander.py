"""One player's move times while other clients keep the site busy."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from statistics import median
from time import monotonic

from benchmarks.load import cast
from benchmarks.load.stack import Stack
from game.engine.actions import Action, DealRow, Undo

_MOVE_EVERY_SECONDS = 0.1

Client = Callable[[], list[int]]  # does its work, and gives the statuses that it got


def beside(stack: Stack, name: str, clients: Sequence[Client]) -> dict[str, object]:
    """Runs the clients at once. The figures' keys begin with `name`."""
    before, began = stack.cpu_seconds(), monotonic()
    figures = asyncio.run(_play_meanwhile(stack, clients))
    figures |= {"seconds": monotonic() - began, "web_cpu_seconds": stack.cpu_since(before)["web"]}
    return {f"{name}_{key}": value for key, value in figures.items()}


async def _play_meanwhile(stack: Stack, clients: Sequence[Client]) -> dict[str, object]:
    site, loop = stack.sites[0], asyncio.get_running_loop()
    [bystander] = cast.solo_players([site.port], 1)
    await bystander.open()
    await bystander.hear()
    peak_kib = 0
    actions: Iterator[Action] = cycle((DealRow(), Undo()))
    with ThreadPoolExecutor(len(clients)) as threads:
        answers = asyncio.gather(*(loop.run_in_executor(threads, client) for client in clients))
        while not answers.done():
            await bystander.play([next(actions)])
            peak_kib = max(peak_kib, site.resident_kib())
            await asyncio.wait([answers], timeout=_MOVE_EVERY_SECONDS)
    await bystander.close()
    waits = [1000 * (move.acked_at - move.sent_at) for move in bystander.played]
    return {
        "statuses": dict(Counter(status for some in answers.result() for status in some)),
        "moves": len(waits),
        "move_median_ms": median(waits),
        "move_max_ms": max(waits),
        "peak_mib": peak_kib // 1024,
    }
