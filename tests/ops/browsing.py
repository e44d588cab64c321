"""A visitor to a site that the test has no other way into: only its pages and its sockets."""

import json
import re
from contextlib import closing
from http.cookiejar import CookieJar
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

from tests.support.sockets import GameSocket, Socket
from tools.harness.processes import wait_until


class Browser:
    """Keeps cookies and follows redirects. `trust` is the TLS context, for an `https` address."""

    def __init__(self, url, trust=None):
        self.url, self._trust, self._jar = url, trust, CookieJar()
        handlers = ProxyHandler({}), HTTPSHandler(context=trust), HTTPCookieProcessor(self._jar)
        self._opener = build_opener(*handlers)

    def get(self, path):
        """The path that it leads to, and the text there."""
        return self._open(Request(self.url + path))

    def post(self, path, **form):
        """Only after a page with a form, which sets the CSRF cookie."""
        headers = {"Origin": self.url, "X-CSRFToken": self._cookie("csrftoken")}
        return self._open(Request(self.url + path, urlencode(form).encode(), headers))

    def job(self, path, **form):
        """Asks the worker for something, and returns its last report."""
        url = json.loads(self.post(path, **form)[1])["url"]

        def ended():
            report = json.loads(self.get(url)[1])
            return report["status"] != "waiting" and report

        return wait_until(ended, path, 600, every=0.5)

    def socket_url(self, path):
        return self.url.replace("http", "ws", 1) + path

    def socket(self, path, kind=Socket):
        return kind(self, path, session=self._cookie("sessionid"), ssl=self._trust)

    def table(self, game):
        """The game's socket, with the first snapshot read."""
        socket = self.socket(f"/ws/games/{game}/", GameSocket)
        socket.expect("game")
        return socket

    def current_game(self):
        [game] = set(re.findall(r'"info": {"id": "(\w+)"', self.get("/play/")[1]))
        return game

    def deal_a_row(self, game):
        """Returns how many the game has now had."""
        with closing(self.table(game)) as table:
            return table.play([["deal"]])["seq"]

    def _cookie(self, name):
        return next(cookie.value for cookie in self._jar if cookie.name == name)

    def _open(self, request):
        with self._opener.open(request, timeout=120) as answer:
            return urlsplit(answer.url).path, answer.read().decode()
