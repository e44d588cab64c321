"""Caddy with the committed configuration, on free loopback ports."""

import os
import shutil
import socket
import ssl
from collections.abc import Iterable
from pathlib import Path

from tools.catalogues import ROOT
from tools.harness.processes import NotInstalled, Service, free_port

CADDYFILE = ROOT / "deploy" / "Caddyfile"


def every_caddy() -> list[str]:
    """Those on the PATH: Debian's is years older than the one in the compose file's image."""
    found = filter(None, (shutil.which("caddy", path=folder) for folder in os.get_exec_path()))
    return list(dict.fromkeys(map(os.path.realpath, found)))


def caddy() -> str:
    if programs := every_caddy():
        return programs[0]
    raise NotInstalled("Caddy was not found: `apt install caddy`")


def upstreams_at(ports: Iterable[int]) -> str:
    return " ".join(["to", *(f"127.0.0.1:{port}" for port in ports)])


def local_authority(folder: Path) -> ssl.SSLContext:
    """Trusts the authority that Caddy made for itself in that data folder, and no other."""
    return ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")


class Proxy(Service):
    """Serves https://localhost or, without `tls`, http://127.0.0.1."""

    def __init__(
        self, folder: Path, upstreams: str, *, tls: bool = True, program: str | None = None
    ) -> None:
        secure_port, self.plain_port = free_port(), free_port()
        site, self.port = (
            ("https://localhost", secure_port) if tls else ("http://127.0.0.1", self.plain_port)
        )
        self.url, self._tls = f"{site}:{self.port}", tls
        self._folder = folder
        env = {
            **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder)),
            "SPIDER_DOMAIN": "localhost" if tls else self.url,
            "SPIDER_BIND": "127.0.0.1",
            "SPIDER_HTTP_PORT": str(self.plain_port),
            "SPIDER_HTTPS_PORT": str(secure_port),
            "SPIDER_UPSTREAMS": upstreams,
        }
        command = [program or caddy(), "run", "--config", str(CADDYFILE)]
        super().__init__(command, folder / "proxy.log", env=env)

    def socket_url(self, path: str) -> str:
        return self.url.replace("http", "ws") + path

    def trust(self) -> ssl.SSLContext:
        return local_authority(self._folder)

    def answers(self) -> bool:
        try:
            with socket.create_connection(("127.0.0.1", self.port)) as plain:
                if self._tls:
                    self.trust().wrap_socket(plain, server_hostname="localhost").close()
        except OSError:
            return False
        return True
