"""A large body is refused before it is kept, by each server that may run the site."""

import socket
import sys
from contextlib import closing
from http.client import HTTPConnection
from itertools import repeat

import psutil
import pytest

from tools.harness.site import Site

LIMIT = 3_000_000
MEGABYTE = b"a" * 1_000_000
TOKEN = "t" * 32
FORM = {"Content-Type": "application/x-www-form-urlencoded", "Cookie": f"csrftoken={TOKEN}"}


@pytest.fixture(scope="module", params=["spider", "daphne", "uvicorn"])
def server(request, _shared_site):
    if request.param == "spider":
        yield _shared_site
        return
    command = [sys.executable, "-m", request.param, "spider_site.asgi:application"]
    with Site(_shared_site.data_dir, _shared_site.env, command) as site:
        yield site


def post(server, body, **headers):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:
        connection.request("POST", "/accounts/login/", body, FORM | headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def first_line_of_answer(server, request):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as client:
        client.sendall(b"POST /accounts/login/ HTTP/1.1\r\nHost: 127.0.0.1\r\n" + request)
        return client.makefile("rb").readline()


@pytest.mark.parametrize("framed", [bytes, lambda body: iter([body])], ids=["sized", "chunked"])
def test_the_limit_is_exact_and_a_refusal_states_it_and_logs_one_line(server, framed):
    form = f"&csrfmiddlewaretoken={TOKEN}".encode()
    assert post(server, framed(form.rjust(LIMIT - 1, b"a")))[0] == 200
    logged = server.log.stat().st_size
    status, text = post(server, framed(form.rjust(LIMIT, b"a")))
    assert (status, text) == (413, "A request's body must be under 3,000,000 bytes.\n")
    news = server.log.read_bytes()[logged:].decode()
    assert news.count("Refused with 413") == 1
    assert "Traceback" not in news


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 500000000\r\n\r\n",
        b"Content-Length: 500000000\r\nExpect: 100-continue\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nfffffff\r\n" + MEGABYTE * 3,
    ],
    ids=["sized", "expecting", "chunked"],
)
def test_the_refusal_does_not_wait_for_the_end_of_the_body(server, start):
    assert first_line_of_answer(server, start).startswith(b"HTTP/1.1 413")


def test_a_small_body_is_still_invited(server):
    start = b"Content-Length: 5\r\nExpect: 100-continue\r\n\r\n"
    assert first_line_of_answer(server, start).startswith(b"HTTP/1.1 100")


@pytest.mark.skipif(sys.platform != "linux", reason="counts the bytes that a process writes")
@pytest.mark.parametrize("size", [{"Content-Length": "100000000"}, {}], ids=["sized", "chunked"])
def test_a_client_that_sends_it_all_anyway_hears_why_and_nothing_is_kept(server, size):
    process = psutil.Process(server.process.pid)
    memory, written = process.memory_info().rss, process.io_counters().write_chars
    assert post(server, repeat(MEGABYTE, 100), **size)[0] == 413
    assert process.memory_info().rss - memory < 10 * LIMIT
    assert process.io_counters().write_chars - written < 2 * LIMIT
