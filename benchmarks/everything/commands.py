"""Commands: the CPU time of the whole process. A server is timed until it is ready."""

import re
import resource
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management import get_commands

from benchmarks.everything.sites import FilledSite, Timing, record_text
from tools.catalogues import ROOT
from tools.harness.processes import Service
from tools.harness.site import SPIDER, Site, site_environment
from tools.harness.winning import ACTIONS

# The arguments of each. `_run` fills in the braces. Back-up must come before restore.
_RECIPES = {
    "serve": "",
    "deal": "--seed {scale}",
    "replay": "{long_record}",
    "solve": "{long_record_under_way}",
    "bot": "{long_record_under_way} --level hard",
    "coach": "{opening}",
    "screen": "{records}",
    "puzzles": "--count {scale}0",
    "manage backup": "{backup}",
    "manage check": "",
    "manage clear_second_factor": "{name}",
    "manage migrate": "",
    "manage pack_games": "",
    "manage prune": "",
    "manage rebuild_leaderboards": "",
    "manage reset_link": "{name}",
    "manage restore": "{backup}",
    "manage worker": "",
}


def timings(sites: Sequence[FilledSite], _rounds: int) -> Iterator[Timing]:
    """Each runs once on each site, since it takes seconds."""
    for command in ("coach", "solve"):  # or the timed runs would pay for compiling the solver
        _run(sites[0], command)
    for command in _commands():
        known = command in _RECIPES
        yield Timing(f"spider {command}", [round(_run(site, command)) for site in sites if known])


def _commands() -> list[str]:
    usage = subprocess.check_output([*SPIDER, "--help"], cwd=ROOT, text=True)
    own = [name for name in re.findall(r"^ {4}(\w+)", usage, re.MULTILINE) if name != "manage"]
    managed = (name for name, app in get_commands().items() if app.startswith(("game", "spider")))
    return [*own, *(f"manage {name}" for name in sorted(managed))]


def _run(filled: FilledSite, command: str) -> float:
    folder, env, scale = filled.site.data_dir, filled.site.env, filled.scale
    if command == "serve":
        with Site(folder, env) as site:
            return 1000 * site.cpu_seconds()
    if command == "manage worker":
        with _Worker(folder, env) as worker:
            return 1000 * worker.cpu_seconds()

    def file(name: str, actions: list[Any]) -> Path:
        (folder / name).write_text(record_text(actions))
        return folder / name

    arguments = _RECIPES[command].format(
        scale=scale,
        name=filled.sample.player.username,
        backup=folder / "backup",
        long_record=file("long.json", filled.filler_actions + ACTIONS),
        long_record_under_way=file("under-way.json", filled.filler_actions + ACTIONS[:5]),
        opening=file("opening.json", ACTIONS[: 12 * scale]),
        records=f"{file('won.json', ACTIONS)} " * scale,
    )
    with TemporaryDirectory() as empty:
        env = site_environment(Path(empty)) if command == "manage restore" else env
        before = _children_cpu_seconds()
        line = [*SPIDER, *command.split(), *arguments.split()]
        subprocess.run(line, cwd=ROOT, env=env, stdout=subprocess.DEVNULL, check=True)
        return 1000 * (_children_cpu_seconds() - before)


def _children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class _Worker(Service):
    def __init__(self, folder: Path, env: dict[str, str]) -> None:
        self._heartbeat = folder / "heartbeat"
        command = [*SPIDER, "manage", "worker", "--heartbeat", str(self._heartbeat)]
        super().__init__(command, folder / "worker.log", cwd=ROOT, env=env)

    def answers(self) -> bool:
        return self._heartbeat.exists()
