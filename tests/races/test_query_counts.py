"""What each step of a race of four asks of the database.

Savepoints are not counted, nor is the one statement by which `log.append` goes around Django.
"""

from contextlib import contextmanager

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.accounts.sessions import identify
from game.play import log
from game.play.state import LogEntry
from game.protocol.play import Hint, Stop
from game.races import attendance, lifecycle, lobby
from game.races.terms import Terms
from tools.harness.players import account, game_in, let_time_pass
from tools.harness.sessions import open_session

MOST_QUERIES = {
    "identify a socket": 2,
    "open": 8,
    "join": 7,
    "count heads": 5,
    "get ready": 4,
    "start": 11,  # two for each racer
    "poll four games": 1,
    "sweep": 1,
    "end a game": 10,
    "end the race": 21,
}


@contextmanager
def counted(step):
    with CaptureQueriesContext(connection) as queries:
        yield
    statements = [query["sql"] for query in queries if "SAVEPOINT" not in query["sql"]]
    assert len(statements) <= MOST_QUERIES[step], step


def test_each_step_of_a_race_makes_few_queries(db):
    host, *guests = players = [account() for _ in range(4)]
    session = open_session(host)
    with counted("identify a socket"):
        identify([session])
    with counted("open"):
        race = lifecycle.arrange(host, Terms(suits=1))
    for guest in guests:
        with counted("join"):
            lobby.join(race.pk, guest.pk)
    here = attendance.Headcount(frozenset(race.seats.values_list("pk", flat=True)), 1)
    with counted("count heads"):
        attendance.report(race.pk, "web", here)
    with counted("get ready"):
        lobby.set_ready(race.pk, guests[0].pk, True)
    with counted("start"):
        lobby.start(race.pk, host.pk)
    let_time_pass(race, lifecycle.COUNTDOWN)
    games, now = [game_in(race, player) for player in players], timezone.now()
    log.append([log.NewEntry(game.pk, 1, LogEntry("a", Hint(), 0), now) for game in games])
    played = log.load(games)
    with counted("poll four games"):
        log.catch_up(played)
    with counted("sweep"):
        lifecycle.sweep()
    for game, state in played:
        line = LogEntry("b", Stop(), 0)
        with counted("end the race" if game == games[-1] else "end a game"):
            lifecycle.append_last(race.pk, log.NewEntry(game.pk, 2, line, now), state.after(line))
