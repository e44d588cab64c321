"""The site as a real process."""

import os
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from tools.catalogues import ROOT
from tools.harness.processes import Service, free_port

SECRET_KEY = "only-ever-used-on-loopback-by-tests-and-benchmarks-0123456789"
SPIDER = (sys.executable, "-m", "spider_site")


def site_environment(data_dir: Path, env: Mapping[str, str] | None = None) -> dict[str, str]:
    """Ours, without whatever points at the developer's own site."""
    foreign = ("DJANGO_", "SPIDER_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    return {
        **{name: value for name, value in os.environ.items() if not name.startswith(foreign)},
        "SPIDER_DATA_DIR": str(data_dir),
        "SPIDER_SECRET_KEY": SECRET_KEY,
        "SPIDER_WORKER": "false",
        "SPIDER_BACKUPS": "false",
        **(env or {}),
    }


def answers_at(port: int) -> bool:
    try:
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/healthz", timeout=10):
            return True
    except OSError:
        return False


class Site(Service):
    """`spider serve` on a free port, with no worker and no back-ups unless `env` asks."""

    def __init__(
        self,
        data_dir: Path,
        env: Mapping[str, str] | None = None,
        command: Sequence[str] = (*SPIDER, "serve"),
        tree: Path = ROOT,
    ) -> None:
        data_dir.mkdir(parents=True, exist_ok=True)
        self.data_dir = data_dir
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = site_environment(data_dir, env)
        log = data_dir / f"server-{self.port}.log"
        super().__init__([*command, "--port", str(self.port)], log, cwd=tree, env=self.env)

    def socket_url(self, path: str) -> str:
        return f"ws://127.0.0.1:{self.port}{path}"

    def answers(self) -> bool:
        return answers_at(self.port)
