"""The site as a real process, which can be killed and started again."""

import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Self, TypeVar
from urllib.request import ProxyHandler, build_opener

from tools.catalogues import ROOT

SECRET_KEY = "only-ever-used-on-loopback-by-tests-and-benchmarks-0123456789"

Value = TypeVar("Value")


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def wait_until(condition: Callable[[], Value | None], what: str, seconds: float = 60) -> Value:
    """Poll for something that gives no signal of its own."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.02)
    return value


class Site:
    """`spider serve` on a free port, with no worker unless `env` asks for one."""

    def __init__(
        self,
        data_dir: Path,
        env: Mapping[str, str] | None = None,
        command: Sequence[str] = (sys.executable, "-m", "spider_site", "serve"),
    ) -> None:
        data_dir.mkdir(parents=True, exist_ok=True)
        self.data_dir = data_dir
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = data_dir / f"server-{self.port}.log"
        foreign = ("DJANGO_", "SPIDER_", "DATABASE_URL", "REDIS_URL")
        self.env = {
            **{name: value for name, value in os.environ.items() if not name.startswith(foreign)},
            "SPIDER_DATA_DIR": str(data_dir),
            "SPIDER_SECRET_KEY": SECRET_KEY,
            "SPIDER_WORKER": "false",
            **(env or {}),
        }
        self._command = [*command, "--port", str(self.port)]

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def socket_url(self, path: str) -> str:
        return f"ws://127.0.0.1:{self.port}{path}"

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command, cwd=ROOT, env=self.env, stdout=log, stderr=log
            )
        try:
            wait_until(self._answers, "the site to answer", 120)
        except BaseException:
            self.kill()
            raise

    def stop(self) -> None:
        self.process.send_signal(signal.SIGTERM)
        try:
            self.process.wait(30)
        finally:
            self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def _answers(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError(f"the site exited:\n{self.log.read_text()}")
        try:
            with build_opener(ProxyHandler({})).open(f"{self.url}/healthz", timeout=10):
                return True
        except OSError:
            return False
