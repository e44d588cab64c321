"""A site's first start, with no database and no compiled code, and then a games night on it."""

import asyncio
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

import psutil

from benchmarks.load.checkouts import add_against_option, trees
from benchmarks.load.party import STEP_SECONDS, TERMS, Party
from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.visitors import Visitor
from game.engine.actions import DealRow
from game.protocol.play import Stop
from tools.harness.processes import wait_until
from tools.harness.site import Site

_SAMPLE_SECONDS = 0.1
_FULL_POOL = 135  # 15 of each grade and number of suits
_MIB = 1 << 20


def main(argv: list[str]) -> int:
    parser = new_parser("first-start", __doc__)
    add_against_option(parser)
    parser.add_argument("--races", type=up_to(25), default=5, help="of four, at the games night")
    parser.add_argument("--seconds", type=up_to(600), default=60, help="of racing")
    options = parser.parse_args(argv)
    figures: dict[str, Any] = {}
    with trees(options.against) as measured:
        for prefix, tree in measured.items():
            with _new_site(tree) as site:
                run = FirstStart(site).measure(options.races, options.seconds)
                found = asyncio.run(asyncio.wait_for(run, 1800))
            figures |= {prefix + name: value for name, value in found.items()}
    report(options, figures)
    return 1 if figures["faults"] or not figures["first_deal_is_winnable"] else 0


@contextmanager
def _new_site(tree: Path) -> Iterator[Site]:
    with TemporaryDirectory(prefix="spider-bench-") as folder:
        env = {"SPIDER_WORKER": "true", "SPIDER_BACKUPS": "true", "NUMBA_CACHE_DIR": folder}
        site = Site(Path(folder), env, tree=tree)
        site.env.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed site has its bytecode
        site.launch()
        try:
            yield site
        finally:
            site.stop()


class Memory:
    """Of a process and its descendants, in MiB: with shared pages divided (PSS), and not (RSS)."""

    def __init__(self, pid: int) -> None:
        self._root, self._samples = psutil.Process(pid), list[tuple[float, float]]()
        self._ended = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def peak(self, name: str) -> dict[str, int]:
        """The most since this was last asked."""
        samples, self._samples = self._samples, []
        pss, rss = map(max, zip(*samples, strict=True))
        return {f"{name}_pss_mib": round(pss), f"{name}_rss_mib": round(rss)}

    def close(self) -> None:
        self._ended.set()

    def _watch(self) -> None:
        while not self._ended.wait(_SAMPLE_SECONDS):
            with suppress(psutil.Error):
                family = [self._root, *self._root.children(recursive=True)]
                sizes = [process.memory_full_info() for process in family if not _is_twin(process)]
                pss, rss = sum(one.pss for one in sizes), sum(one.rss for one in sizes)
                self._samples.append((pss / _MIB, rss / _MIB))


def _is_twin(process: psutil.Process) -> bool:
    """Between vfork and exec, a child reports its parent's memory as its own."""
    parent = process.parent()
    return parent is not None and parent.cmdline() == process.cmdline()


class FirstStart:
    def __init__(self, site: Site) -> None:
        self._site, self._began = site, monotonic()
        self._figures: dict[str, Any] = {}

    async def measure(self, races: int, seconds: int) -> dict[str, Any]:
        site, figures = self._site, self._figures
        with closing(Memory(site.process.pid)) as memory:
            await asyncio.to_thread(site.wait_until_up)
            self._note("listening")
            await asyncio.gather(self._first_game(), self._first_bot())
            await asyncio.to_thread(wait_until, self._is_stocked, "a full pool", 1200, 1)
            self._note("stocked")
            figures |= memory.peak("peak")
            await asyncio.sleep(10)
            figures |= memory.peak("settled")
            await self._games_night(races, seconds)
            figures |= memory.peak("night")
        log = site.log.read_text()
        files = (file for file in site.data_dir.rglob("*") if file.is_file())
        return figures | {
            "data_mib": sum(file.stat().st_size for file in files) / _MIB,
            "faults": log.count("Traceback (most") + log.count("The worker ended"),
        }

    def _note(self, event: str) -> None:
        """Since the command was given. The CPU time is that of all the site's processes."""
        self._figures[f"{event}_s"] = monotonic() - self._began
        self._figures[f"{event}_cpu_s"] = self._site.cpu_seconds()

    def _count(self, rows: str) -> int:
        return int(self._read(f"SELECT count(*) FROM {rows}"))

    def _read(self, query: str) -> Any:
        with closing(sqlite3.connect(self._site.data_dir / "spider.sqlite3")) as database:
            return database.execute(query).fetchone()[0]

    def _is_stocked(self) -> bool:
        backed_up = any(self._site.data_dir.glob("backups/2*"))
        return backed_up and self._count("play_deal WHERE pooled AND grade != ''") >= _FULL_POOL

    async def _first_game(self) -> None:
        """At four suits: it deals every row, gives up, and asks the coach."""
        visitor = Visitor(self._site.port)
        await visitor.load("/play/new/", {"suits": 4, "winnable": "on"})
        mine = (
            "play_game JOIN play_deal ON deal_id = play_deal.id WHERE ranked AND solution NOT NULL"
        )
        self._figures["first_deal_is_winnable"] = self._count(mine) == 1
        game = self._read("SELECT public_id FROM play_game WHERE ranked")
        table = await visitor.connect(f"/ws/games/{game}/")
        await table.until("state")
        for _ in range(5):
            await table.act(DealRow())
        await table.act(Stop())
        await table.close()
        await visitor.job(f"/games/{game}/coach/", {})
        self._note("coach")
        visitor.leave()

    async def _first_bot(self) -> None:
        host = Visitor(self._site.port)
        room, _ = await host.load("/races/", TERMS)
        await host.job(f"{room}bots/", {"level": "medium"})
        self._note("bot")
        host.leave()

    async def _games_night(self, races: int, seconds: int) -> None:
        """Each race has four people and a bot, the first the expert. Every game is coached."""

        async def race(number: int) -> list[tuple[float, float]]:
            await asyncio.sleep(number * STEP_SECONDS)
            party = Party(self._site.port)
            await party.gather(bot="hard" if number else "expert")
            await party.play(monotonic() + seconds)
            await party.end(coached=True)
            return party.acks

        parties = await asyncio.gather(*map(race, range(races)))
        self._figures["night_slowest_move_s"] = max(wait for acks in parties for _, wait in acks)
        self._figures["night_games_coached"] = (
            self._count("analysis_job WHERE accuracy NOT NULL") - 1
        )
