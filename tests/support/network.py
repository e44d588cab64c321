"""The network between a browser and a site. Unlike Playwright's, it also holds for workers."""

import socket
from contextlib import suppress
from threading import Thread

WORKER_INSTALLED = "() => navigator.serviceWorker.controller?.state === 'activated'"
_BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class Network:
    """Stands for the site: `visit(network)`. Each change of state breaks the open connections."""

    def __init__(self, site):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self._open = []
        self.reach(site)
        Thread(target=self._accept, daemon=True).start()

    def reach(self, site, *, losing_answer_to=None):
        """The first request that begins with those bytes is served, but its answer is lost."""
        self._doomed = losing_answer_to
        self._become(lambda browser: self._relay(browser, site.port))

    def cut(self):
        self._become(_shut)

    def hang(self):
        self._become(lambda browser: None)

    def lose_the_server(self):
        """As a proxy answers then."""
        self._become(lambda browser: browser.recv(65536) and browser.sendall(_BAD_GATEWAY))

    def close(self):
        self.cut()
        _shut(self._listener)

    def _become(self, serve):
        self._serve = serve
        while self._open:
            _shut(self._open.pop())

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                self._open.append(browser)
                _in_background(self._serve, browser)

    def _relay(self, browser, port):
        server = socket.create_connection(("127.0.0.1", port))
        self._open.append(server)
        lost = []

        def pass_answers():
            while (data := server.recv(65536)) and not lost:
                browser.sendall(data)
            _shut(browser)

        _in_background(pass_answers)
        while data := browser.recv(65536):
            if self._doomed and data.startswith(self._doomed):
                self._doomed = None
                lost.append(data)
            server.sendall(data)
        _shut(server)


def _in_background(work, *arguments):
    def run():
        with suppress(OSError):
            work(*arguments)

    Thread(target=run, daemon=True).start()


def _shut(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
