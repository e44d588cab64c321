"""Caddy with the committed configuration, serving https://localhost on a free loopback port."""

import shutil
import socket
import ssl
from collections.abc import Iterable
from pathlib import Path

from tools.catalogues import ROOT
from tools.harness.processes import NotInstalled, Service, free_port

CADDYFILE = ROOT / "deploy" / "Caddyfile"


def caddy() -> str:
    if program := shutil.which("caddy"):
        return program
    raise NotInstalled("Caddy was not found: `apt install caddy`")


class Proxy(Service):
    def __init__(self, folder: Path, upstream_ports: Iterable[int]) -> None:
        self.port, self.plain_port = free_port(), free_port()
        self.url = f"https://localhost:{self.port}"
        self._authority = folder / "caddy/pki/authorities/local/root.crt"
        env = {
            **dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder)),
            "SPIDER_DOMAIN": "localhost",
            "SPIDER_BIND": "127.0.0.1",
            "SPIDER_HTTP_PORT": str(self.plain_port),
            "SPIDER_HTTPS_PORT": str(self.port),
            "SPIDER_UPSTREAMS": " ".join(["to", *(f"127.0.0.1:{port}" for port in upstream_ports)]),
        }
        command = [caddy(), "run", "--config", str(CADDYFILE)]
        super().__init__(command, folder / "proxy.log", env=env)

    def trust(self) -> ssl.SSLContext:
        """Trusts the authority that Caddy made for itself, and no other."""
        return ssl.create_default_context(cafile=self._authority)

    def answers(self) -> bool:
        try:
            with socket.create_connection(("127.0.0.1", self.port)) as plain:
                self.trust().wrap_socket(plain, server_hostname="localhost").close()
        except OSError:
            return False
        return True
