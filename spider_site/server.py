"""One Daphne process that serves the whole site."""

import django
from channels.routing import get_default_application
from django.conf import settings
from django.core.management import call_command

from spider_site.local_addresses import network_addresses

_EVERY_INTERFACE = ("0.0.0.0", "::")
# Daphne's own backlog of 50 would turn away a crowd that reconnects together.
_BACKLOG = 2048
_MAX_FRAME_BYTES = 64 * 1024


def serve(host: str, port: int) -> None:
    django.setup()
    call_command("migrate", interactive=False, verbosity=0)
    if host not in _EVERY_INTERFACE:
        settings.ALLOWED_HOSTS.append(_in_url(host))

    from daphne.endpoints import build_endpoint_description_strings
    from daphne.server import Server

    [endpoint] = build_endpoint_description_strings(host=host, port=port)
    Server(
        get_default_application(),
        endpoints=[f"{endpoint}:backlog={_BACKLOG}"],
        websocket_max_message_size=_MAX_FRAME_BYTES,
        websocket_max_frame_size=_MAX_FRAME_BYTES,
        ready_callable=lambda: _print_addresses(host, port),
    ).run()


def _print_addresses(host: str, port: int) -> None:
    everywhere = host in _EVERY_INTERFACE
    print(f"Spider is at http://{'127.0.0.1' if everywhere else _in_url(host)}:{port}/")
    for address in network_addresses() if everywhere else ():
        print(f"Friends on your network can join at http://{address}:{port}/")
    print("Press Ctrl+C to stop.", flush=True)


def _in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
