"""One process is offered half of what it can carry, then three times that, then half again.

Parties of four arrive, race for ten seconds and leave. So that two cores can offer that much, the
web process shares one of them with busy loops.
"""

import asyncio
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from time import monotonic

from benchmarks.load.party import Party
from benchmarks.load.report import new_parser, percentile, report, up_to
from benchmarks.load.stack import Stack, running_stack
from benchmarks.load.visitors import TurnedAway

_RACING_SECONDS = 10
_CALIBRATING_PARTIES = 10


def main(argv: list[str]) -> int:
    parser = new_parser("overload", __doc__)
    parser.add_argument("--seconds", type=up_to(120), default=30, help="of each of the three")
    parser.add_argument("--loops", type=up_to(16), default=2, help="that share its core")
    options = parser.parse_args(argv)
    shared, *others = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, [shared])  # which the processes started here inherit
    with ExitStack() as held:
        stack = held.enter_context(running_stack(False, SPIDER_ARRIVALS_PER_ADDRESS="100000"))
        for _ in range(options.loops):
            loop = held.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            held.callback(loop.kill)
        os.sched_setaffinity(0, others or [shared])
        measuring = Rush(stack).measure(options.seconds, core_share=1 / (options.loops + 1))
        figures = asyncio.run(asyncio.wait_for(measuring, 3 * options.seconds + 240))
    report(options, figures)
    return 1 if figures["tracebacks"] else 0


class Rush:
    def __init__(self, stack: Stack) -> None:
        self._stack = stack
        self._acks: list[tuple[float, float]] = []
        self._arrivals: list[tuple[float, bool]] = []  # when, and whether they raced to the end

    async def measure(self, seconds: int, core_share: float) -> dict[str, float]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(500))
        await self._visit()
        before = self._stack.cpu_seconds()
        await asyncio.gather(*(self._visit() for _ in range(_CALIBRATING_PARTIES)))
        capacity = core_share * _CALIBRATING_PARTIES / self._stack.cpu_since(before)["web"]
        spans = {}
        async with asyncio.TaskGroup() as tasks:
            for name, times in (("before", 0.5), ("rush", 3), ("after", 0.5)):
                began, gap = monotonic(), 1 / (times * capacity)
                for number in range(round(seconds / gap)):
                    tasks.create_task(self._visit())
                    await asyncio.sleep(began + (number + 1) * gap - monotonic())
                spans[name] = began, monotonic()
        figures = {"capacity_parties_a_second": capacity}
        for name, (began, ended) in spans.items():
            raced = [whole for at, whole in self._arrivals if began <= at < ended]
            acks = Counter(round(1000 * wait, 0) for at, wait in self._acks if began <= at < ended)
            figures |= {
                f"{name}_raced": sum(raced),
                f"{name}_turned_away": raced.count(False),
                f"{name}_ack_p50_ms": percentile(acks, 0.5),
                f"{name}_ack_p99_ms": percentile(acks, 0.99),
            }
        last_refused = max((at for at, whole in self._arrivals if not whole), default=0)
        figures["recovery_seconds"] = max(0, last_refused - spans["after"][0])
        return figures | {"tracebacks": self._stack.tracebacks()}

    async def _visit(self) -> None:
        """Any failure but a clear refusal before the start ends the benchmark."""
        party, came = Party(self._stack.sites[0].port), monotonic()
        try:
            await party.gather()
        except TurnedAway:
            self._arrivals.append((came, False))
            await party.go_home()
            return
        await party.play(monotonic() + _RACING_SECONDS)
        await party.end()
        self._arrivals.append((came, True))
        self._acks += party.acks
