"""The names under which this machine can be reached, found without any network traffic."""

import ipaddress
import socket

import psutil


def network_addresses() -> list[str]:
    """The IPv4 addresses that others on the same network can use."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    return [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not ipaddress.ip_address(entry.address).is_loopback
    ]


def own_host_names() -> list[str]:
    name = socket.gethostname()
    return [
        ".localhost",
        "127.0.0.1",
        "0.0.0.0",
        "[::1]",
        name,
        f"{name}.local",
        *network_addresses(),
    ]
