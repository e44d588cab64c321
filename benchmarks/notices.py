"""Times notices from their cause to a stand-in push service: one alone, and a whole club's results.

The site's own worker sends them, beside its other work. Each waits two seconds for its burst.
"""

import time
from statistics import median

from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.stack import running_stack

# isort: split
from benchmarks.clubs_population import club_with
from game.accounts.models import User
from game.clubs import deals
from game.clubs.models import MAX_MEMBERS
from game.notices import choices
from game.notices.topics import Topic
from game.notices.transports import PUSH
from game.social import challenges
from tools.build import build
from tools.harness.outside import HOST, Device, WebService
from tools.harness.players import account
from tools.harness.processes import wait_until

_STALLED = 100


def main(argv: list[str]) -> int:
    parser = new_parser("notices", __doc__)
    parser.add_argument("--postgres", action="store_true", help="PostgreSQL and Redis, not SQLite")
    parser.add_argument("--samples", type=up_to(100), default=5, help="of a lone challenge")
    options = parser.parse_args(argv)
    build()
    settings = {"SPIDER_WORKER": "true", "SPIDER_OUTBOUND_HOSTS": HOST}
    with (
        WebService() as service,
        WebService() as stalled,
        running_stack(options.postgres, "daphne", **settings) as stack,  # type: ignore[arg-type]
    ):
        figures = {"first_s": _challenge(service)}
        figures["challenge_s"] = median(_challenge(service) for _ in range(options.samples))
        figures |= _club_results(service)
        for _ in range(_STALLED):
            stalled.stalled.add(_device_of(player := account(), stalled).path)
            challenges.send(account().pk, player.pk, suits=1, rated=False)
        wait_until(lambda: stalled.posts, "the stalled service to be called")
        figures["beside_stalled_service_s"] = _challenge(service)
        figures["tracebacks"] = stack.tracebacks()
    report(options, figures)
    return int(figures["tracebacks"] > 0 or figures["club_messages"] != MAX_MEMBERS - 1)


def _device_of(player: User, service: WebService) -> Device:
    device, asker = Device(service), {"language": "en", "origin": "http://spider.test"}
    choices.add_device(player, device.endpoint, device.keys, asker)
    choices.choose(player, PUSH, dict.fromkeys(Topic.values, True), asker)
    return device


def _challenge(service: WebService) -> float:
    challenger, device = account(), _device_of(player := account(), service)
    began = time.monotonic()
    challenges.send(challenger.pk, player.pk, suits=1, rated=False)
    device.wait_for_message()
    return device.posts[0].at - began


def _club_results(service: WebService) -> dict[str, float]:
    """All but the club's owner have played."""
    club = club_with(MAX_MEMBERS, 1)
    devices = [_device_of(member.player, service) for member in club.members.all()[1:]]
    began = time.monotonic()
    deals.close_all(club)
    closed = time.monotonic()
    wait_until(lambda: all(device.posts for device in devices), "the club's pushes", 120)
    arrivals = [device.posts[0].at - closed for device in devices]
    return {
        "club_closing_ms": 1000 * (closed - began),
        "club_first_s": min(arrivals),
        "club_last_s": max(arrivals),
        "club_messages": sum(len(device.messages) for device in devices),
    }
