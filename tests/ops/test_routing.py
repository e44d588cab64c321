"""Which replica the committed Caddyfile gives each socket to, on every Caddy that is installed."""

import random
import socket
import struct
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler
from socketserver import BaseRequestHandler, TCPServer, UDPServer
from string import ascii_uppercase, digits
from threading import Thread
from types import SimpleNamespace

import pytest

from tests.support.live import installed
from tools.harness.processes import free_port, wait_until
from tools.harness.proxy import Proxy, every_caddy

pytestmark = pytest.mark.cluster

ADDRESSES = [f"127.0.0.{number}" for number in (2, 3, 4, 5)]
CODES = ["".join(random.Random(n).choices(ascii_uppercase + digits, k=6)) for n in range(200)]


class Replica(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response_only(200)
        self.send_header("Replica", self.server.server_address[0])
        self.send_header("Content-Length", "0")
        self.end_headers()


class Names(BaseRequestHandler):
    """As Docker's DNS does, answers with the address of each container, in any order."""

    def handle(self):
        query, link = self.request
        question = query[12 : query.index(0, 12) + 5]
        listed = self.server.listed if question.endswith(b"\0\1\0\1") else []
        records = [
            struct.pack("!HHHIH4s", 0xC00C, 1, 1, 0, 4, socket.inet_aton(address))
            for address in random.sample(listed, len(listed))
        ]
        header = query[:2] + struct.pack("!5H", 0x8180, 1, len(records), 0, 0)
        link.sendto(b"".join([header, question, *records]), self.client_address)


@contextmanager
def serving(server):
    with server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture(params=every_caddy() or [None])
def program(request):
    return request.param


@pytest.fixture(params=["listed", "looked up"])
def cluster(request, program, tmp_path):
    port = free_port()
    with ExitStack() as stack:
        replicas = {address: stack.enter_context(ExitStack()) for address in ADDRESSES}
        for address, life in replicas.items():
            life.enter_context(serving(TCPServer((address, port), Replica)))
        names = stack.enter_context(serving(UDPServer(("127.0.0.1", 0), Names)))
        names.listed = list(ADDRESSES)
        resolver = f"resolvers udp/127.0.0.1:{names.server_address[1]}"
        upstreams = {
            "listed": " ".join(["to", *(f"{address}:{port}" for address in ADDRESSES)]),
            "looked up": f"dynamic a web.test {port} {{\nrefresh 100ms\n{resolver}\n}}",
        }[request.param]
        proxy = installed(Proxy, tmp_path, upstreams, tls=False, program=program)
        yield SimpleNamespace(proxy=stack.enter_context(proxy), replicas=replicas, names=names)


def replica_for(cluster, path, **headers):
    with closing(HTTPConnection("127.0.0.1", cluster.proxy.port)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        assert response.status == 200
        return response.getheader("Replica")


def replicas_of_room(cluster, code):
    paths = [f"{code}/", f"{code.lower()}/?a=b", f"{code}/games/one/", f"{code.title()}/games/two/"]
    return {replica_for(cluster, f"/ws/races/{path}", **{"Spider-Room": path}) for path in paths}


def test_each_room_has_one_replica_and_all_else_is_shared_out(cluster):
    rooms = [replicas_of_room(cluster, code) for code in CODES]
    assert {len(replicas) for replicas in rooms} == {1}
    shares = Counter(replica for [replica] in rooms)
    assert min(shares[address] for address in ADDRESSES) > len(CODES) / 10
    for path in ("/", "/ws/games/one/"):
        assert len({replica_for(cluster, path) for _ in range(40)}) == len(ADDRESSES)


def test_only_the_rooms_of_a_dead_replica_move(cluster):
    before = {code: replicas_of_room(cluster, code) for code in CODES[:12]}
    [dead] = before[CODES[0]]
    cluster.replicas[dead].close()  # its name still answers, as while its container starts again
    for code, replicas in before.items():
        now = replicas_of_room(cluster, code)
        assert dead not in now if dead in replicas else now == replicas

    cluster.names.listed.remove(dead)
    wait_until(lambda: len(replicas_of_room(cluster, CODES[0])) == 1, "the room to be whole", 10)
    assert all(
        replicas_of_room(cluster, one) == was for one, was in before.items() if was != {dead}
    )
