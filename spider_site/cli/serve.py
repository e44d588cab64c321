"""Migrate the database and serve the site (the default)."""

import argparse
import os
import socket
from ipaddress import IPv6Address


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--host", type=_host, default="127.0.0.1", help="0.0.0.0 lets in the local network"
    )
    parser.add_argument("--port", type=_port, default=8000, help="default: 8000; 0 picks one")


def run(options: argparse.Namespace) -> int:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spider_site.settings")
    port = _free_port(options.host, options.port)
    from spider_site.serving.server import serve

    return serve(options.host, port)


def _host(text: str) -> str:
    try:
        return str(IPv6Address(text.strip("[]"))) if ":" in text else socket.gethostbyname(text)
    except (OSError, ValueError):
        advice = "give one of this machine's, such as 0.0.0.0, with no scheme or port"
        raise argparse.ArgumentTypeError(f"{text!r} is not an address: {advice}") from None


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _free_port(host: str, port: int) -> int:
    """Tried before anything slow, so that a busy port is reported at once."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as trial:
            return int(trial.getsockname()[1])
    except OSError as error:
        raise OSError(f"cannot listen on {host}, port {port}: {error.strerror}") from None
