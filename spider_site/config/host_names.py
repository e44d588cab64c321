"""The names that the site answers to, its own address, and the hosts that it may call."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

import psutil
from django.core.exceptions import ImproperlyConfigured

# Home routers add these to a machine's name. Public DNS cannot point them at this machine.
_HOME_DOMAINS = ("local", "lan", "home", "home.arpa", "internal", "localdomain", "fritz.box")


def allowed_hosts(listed: str) -> list[str]:
    """The names listed, or else this machine's own."""
    return _hosts("SPIDER_ALLOWED_HOSTS", listed) or _own_host_names()


def outbound_hosts(listed: str) -> list[str]:
    hosts = _hosts("SPIDER_OUTBOUND_HOSTS", listed)
    if "*" in hosts:
        raise ImproperlyConfigured(
            "SPIDER_OUTBOUND_HOSTS cannot hold '*': any visitor could make the server call any "
            "address on its network. List names, as in ntfy.example,chat.example."
        )
    return hosts


def site_url(url: str) -> str:
    """With no slash at its end."""
    if url and not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d+)?/?", url, re.I):
        raise ImproperlyConfigured(
            f"SPIDER_URL cannot be {url!r}: write the front page's address, with no path, as in "
            "https://spider.example."
        )
    return url.lower().removesuffix("/")


def _hosts(variable: str, listed: str) -> list[str]:
    entries = re.findall(r"""[^\s,;"']+""", re.sub(r"""^\[(["'].*)\]$""", r"\1", listed))
    return [_normalised_host(variable, entry) for entry in entries]


def network_addresses(family: socket.AddressFamily = socket.AF_INET) -> list[str]:
    """The addresses that others on the same network can use."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    return [
        entry.address.partition("%")[0]
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == family
        if not ipaddress.ip_address(entry.address).is_loopback
    ]


def _normalised_host(variable: str, entry: str) -> str:
    """Django's form of an entry: no scheme or port, IPv6 in brackets, and a dot for subdomains."""
    if entry == "*":
        return entry
    bare_ipv6 = re.fullmatch(r"[0-9a-fA-F]*(:[0-9a-fA-F.]*){2,}", entry)
    address = f"[{entry}]" if bare_ipv6 else entry
    try:
        parts = urlsplit(address if "//" in address else f"//{address}")
        name = (parts.hostname or "").removesuffix(".")
        if ":" in name:
            return f"[{ipaddress.IPv6Address(name)}]"
        dot = "." if name.startswith((".", "*.")) else ""
        name = re.sub(r"^\*?\.", "", name).encode("idna").decode()
        if re.fullmatch(r"[a-z0-9.-]+", name) and parts.path in ("", "/"):
            return dot + name
    except ValueError:
        pass
    raise ImproperlyConfigured(
        f"{variable} cannot hold {entry!r}: list whole names or addresses, with no "
        "path or range, as in spider.example,192.168.1.5. A leading dot adds subdomains."
    )


def _own_host_names() -> list[str]:
    name = socket.gethostname()
    short = name.partition(".")[0]
    return [
        *(".localhost", "127.0.0.1", "0.0.0.0", "[::1]", name, short),
        *(f"{short}.{domain}" for domain in _HOME_DOMAINS),
        *network_addresses(),
        *(f"[{address}]" for address in network_addresses(socket.AF_INET6)),
    ]
