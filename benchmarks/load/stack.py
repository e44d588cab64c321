"""The servers under test."""

import argparse
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.catalogues import ROOT
from tools.harness.orm import orm_at
from tools.harness.postgres import PgBouncer, Postgres
from tools.harness.processes import Service
from tools.harness.proxy import Proxy, upstreams_at
from tools.harness.redis import Redis
from tools.harness.site import SPIDER, Site, site_environment

_UVICORN = (sys.executable, "-m", "uvicorn", "--factory", "--log-level=warning", "--lifespan=off")
_COMMANDS = {
    "daphne": (*SPIDER, "serve"),
    "uvicorn": (*_UVICORN, "channels.routing:get_default_application"),
}


@dataclass(frozen=True)
class Stack:
    sites: list[Site]
    others: dict[str, Service]
    ports: list[int]  # where clients connect

    def cpu_seconds(self) -> dict[str, float]:
        web = sum(site.cpu_seconds() for site in self.sites)
        return {"web": web} | {name: other.cpu_seconds() for name, other in self.others.items()}

    def cpu_since(self, before: Mapping[str, float]) -> dict[str, float]:
        return {name: now - before[name] for name, now in self.cpu_seconds().items()}

    def tracebacks(self) -> int:
        return sum(site.log.read_text().count("Traceback (most") for site in self.sites)


def add_stack_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--postgres", action="store_true", help="PostgreSQL and Redis, not SQLite")
    parser.add_argument("--server", choices=list(_COMMANDS), default="daphne")


@contextmanager
def running_stack(
    postgres: bool,
    server: str = "daphne",
    processes: int = 1,
    tree: Path = ROOT,
    *,
    proxy: bool = False,
    pgbouncer: bool = False,
    **env: str,
) -> Iterator[Stack]:
    """Every store has its default durability. The ORM uses the site's database meanwhile."""
    with ExitStack() as held:
        folder = Path(held.enter_context(TemporaryDirectory(prefix="spider-bench-")))
        others: dict[str, Service] = {}
        own: dict[str, str] = {}
        if postgres:
            database = others["postgres"] = held.enter_context(Postgres())
            redis = others["redis"] = held.enter_context(Redis(folder))
            env |= {"DATABASE_URL": database.new_database(), "REDIS_URL": redis.url}
            own["DATABASE_URL"] = f"{env['DATABASE_URL']}?application_name=load"
            if pgbouncer:
                bouncer = others["pgbouncer"] = held.enter_context(PgBouncer(database))
                env["DATABASE_URL"] = bouncer.before(env["DATABASE_URL"])
        if proxy:
            env["SPIDER_PROXIES"] = "1"
        if server != "daphne":
            migrate = [*SPIDER, "manage", "migrate", "--verbosity=0"]
            subprocess.run(migrate, env=site_environment(folder, env), check=True)
            env.setdefault("DJANGO_SETTINGS_MODULE", "spider_site.settings")
        sites = [
            held.enter_context(Site(folder, env, _COMMANDS[server], tree)) for _ in range(processes)
        ]
        held.enter_context(orm_at(sites[0].env | own))
        ports = [site.port for site in sites]
        if proxy:
            caddy = Proxy(folder, upstreams_at(ports), tls=False)
            others["proxy"], ports = held.enter_context(caddy), [caddy.port]
        yield Stack(sites, others, ports)
