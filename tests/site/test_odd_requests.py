"""Every route, asked in odd ways by every kind of visitor, answers with something below 500.

Each place gets the worst values and a share of the rest. `pytest --thorough` gives each them all.
"""

from datetime import timedelta
from itertools import cycle, islice
from urllib.parse import quote

from django.urls import resolve

from game.accounts import reauthentication
from game.leaderboards import upkeep
from tests.site.odd_requests import (
    BODIES,
    HEADERS,
    METHODS,
    OTHER_VALUES,
    WORST_VALUES,
    Offers,
    Visitor,
    names_read,
)
from tools.harness.routes import Sample, addresses


def test_no_request_to_any_route_is_a_server_error(db, pytestconfig, monkeypatch):
    def in_turn(oddities):
        turns, share = cycle(oddities), len(oddities) if pytestconfig.getoption("thorough") else 1
        return lambda: list(islice(turns, share))

    monkeypatch.setattr(reauthentication, "RECENT", timedelta(days=36_500))  # to reach those pages
    sample = Sample()
    upkeep.catch_up()  # or each request for a table would, only to have it undone
    visitors = {name: Visitor(name, player) for name, player in sample.visitors.items()}
    ways_in, fields = explore(addresses(sample), visitors)
    assert {"seed", "next", "before", "q", "_selected_action"} <= {name for *_, name in fields}

    methods, headers, bodies, values = map(in_turn, (METHODS, HEADERS, BODIES, OTHER_VALUES))
    parameters = {}
    for visitor, method, address in ways_in:
        for odd in methods() if method == "GET" else ():
            visitor.send(odd, address.path)
        for odd in bodies() if method == "POST" else ():
            visitor.send(method, address.path, *odd)
        for odd in headers():
            visitor.send(method, address.path, headers=odd)
        for name in address.values:  # the last visitor is the one who gets furthest
            parameters[address.route.pattern, method, name] = visitor, address
    for (_, method, name), (visitor, address) in parameters.items():
        for odd in WORST_VALUES + values():
            visitor.send(method, quote(address.route.fill(address.values | {name: odd})))
    for (_, method, name), (visitor, path, form) in fields.items():
        for odd in WORST_VALUES + values():
            visitor.submit(method, path, form | {name: odd})

    faults = [fault for visitor in visitors.values() for fault in visitor.faults]
    assert not faults, "\n".join(faults)


def explore(addresses, visitors):
    """One way to each answer that a route gives, and each field with the rest of its form."""
    ways_in, offered, unoffered = {}, {}, {}
    for address in addresses:
        pattern = address.route.pattern
        who = ("nobody", "staff") if "/admin/" in pattern else ("nobody", "guest", "account")
        for method in ("GET", "POST"):
            for visitor in map(visitors.get, who):
                with names_read() as (by_middleware, by_view):
                    response = visitor.send(method, address.path)
                if response.status_code == 405:
                    continue
                ways_in[pattern, method, response.status_code] = visitor, method, address
                blank = dict.fromkeys(sorted(by_middleware | by_view), "")
                for (route, _, name), way in fields_of(
                    visitor, method, address.path, blank
                ).items():
                    # Middleware is one place, whichever route lies behind it.
                    unoffered[route if name in by_view else None, method, name] = way
                if "html" in response.get("Content-Type", ""):
                    for form in Offers(address.path, response.text).found:
                        offered |= fields_of(visitor, *form)
    return ways_in.values(), unoffered | offered


def fields_of(visitor, method, path, form):
    form = {name: value for name, value in form.items() if name != "csrfmiddlewaretoken"}
    return {(resolve(path).route, method, name): (visitor, path, form) for name in form}
