"""A throw-away Redis server, which keeps nothing on disk."""

import shutil
from pathlib import Path

import redis

from tools.harness.processes import NotInstalled, Service, free_port


class Redis(Service):
    """Keyword arguments are server settings."""

    def __init__(self, folder: Path, **settings: str) -> None:
        program = shutil.which("redis-server") or shutil.which("valkey-server")
        if program is None:
            raise NotInstalled("Redis was not found: `apt install redis-server`")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        settings |= {"bind": "127.0.0.1", "port": str(self.port), "save": ""}
        flags = [word for name, value in settings.items() for word in (f"--{name}", value)]
        super().__init__([program, *flags], folder / f"redis-{self.port}.log", cwd=folder)

    def answers(self) -> bool:
        try:
            with redis.Redis.from_url(self.url) as client:
                return bool(client.ping())
        except redis.RedisError:
            return False
