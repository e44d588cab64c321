"""A running site as the tests use it."""

from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode

from tests.support.missing import missing
from tests.support.sockets import GameSocket, Socket
from tools.harness.orm import orm_at
from tools.harness.processes import NotInstalled
from tools.harness.site import Site


def installed(service, *arguments, **options):
    """The service, unless the machine lacks its program."""
    try:
        return service(*arguments, **options)
    except NotInstalled as absence:
        return missing(str(absence))


class LiveSite(Site):
    @contextmanager
    def in_use(self):
        """Point the ORM at the site's database, and fail if the site logs a traceback."""
        logged = self.log.stat().st_size
        self._sockets = []
        with orm_at(self.env):
            try:
                yield
            finally:
                for socket in self._sockets:
                    socket.close()
        news = self.log.read_bytes()[logged:].decode()
        assert "Traceback" not in news, news

    def get(self, path, **headers):
        """The status and the text."""
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("GET", path, headers=headers)
            response = connection.getresponse()
            return response.status, response.read().decode(errors="replace")

    def post(self, path, session, **form):
        """Submit a form as a browser would, without following the redirect."""
        token = "t" * 32
        headers = {
            "Cookie": f"sessionid={session}; csrftoken={token}",
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": token,
        }
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("POST", path, urlencode(form), headers)
            return connection.getresponse()

    def game_socket(self, game, player=None, **options):
        """Connected, with the first snapshot read."""
        socket = self.socket(f"/ws/games/{game.public_id}/", player, kind=GameSocket, **options)
        socket.snapshot = socket.expect("game")
        return socket

    def race_socket(self, race, player=None, **options):
        return self.socket(f"/ws/races/{race.code}/", player, **options)

    def socket(self, path, player=None, *, kind=Socket, **options):
        self._sockets.append(kind(self, path, player, **options))
        return self._sockets[-1]
