"""An arena's standings, worked out again from its duels' stored logs alone."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from http.client import HTTPConnection
from itertools import pairwise
from typing import Any

from benchmarks.load.duelists import Duelist
from benchmarks.race_replay import Replay, merit
from game.arenas.models import Arena
from game.races.models import Race


@dataclass
class _Record:
    reached_at: datetime
    points: int = 0
    wins: int = 0
    streak: int = 0
    duels: int = 0


class ArenaAudit:
    """Made once the arena has finished. Its players are all guests."""

    def __init__(self, arena: Arena) -> None:
        entrants = list(arena.entrants.order_by("pk"))
        self._records = {one.player_id: _Record(arena.created_at) for one in entrants}
        self._stored: dict[str, int] = {}  # the length of each game's log
        self.races_of: dict[int, list[Any]] = defaultdict(list)
        races = Race.objects.filter(seats__pairing__entrant__arena=arena).distinct()
        self.races = list(races.select_related("deal").order_by("pk"))
        for race in self.races:
            self._count(race)
        ranked = sorted(self._records.items(), key=lambda item: _rank(item[1]))
        self.standings = [
            (place, str(player), record.points, record.duels)
            for place, (player, record) in enumerate(ranked, start=1)
        ]

    def _count(self, race: Any) -> None:
        seats = list(race.seats.select_related("game__result", "ghost"))
        ends = [Replay(race, seat).final_standing(seat.pk) for seat in seats]
        firsts = [merit(end) == max(map(merit, ends)) and _played(end) for end in ends]
        for own, other in ((0, 1), (1, 0)):
            if (game := seats[own].game) is None:
                continue
            self._stored[game.public_id] = ends[own]["seq"]
            self.races_of[seats[own].player_id].append(race)
            record, gained = self._records[seats[own].player_id], 0
            record.duels += 1
            if not firsts[own] or firsts[other] or game.result.held:
                record.streak = 0
            elif seats[other].ghost or ends[other]["moves"] < 10:
                gained = 1
            else:
                gained = 4 if record.streak >= 2 else 2
                record.streak += 1
            if gained:
                record.points += gained
                record.wins += 1
                record.reached_at = race.ended_at

    def paired_twice(self) -> int:
        """Duels that began before the same player's last one had ended."""
        return sum(
            later.created_at < earlier.ended_at
            for races in self.races_of.values()
            for earlier, later in pairwise(races)
        )

    def lost(self, duelists: Sequence[Duelist]) -> int:
        """Acts that were acknowledged, and are beyond the end of their game's log."""
        acked = (pair for one in duelists for pair in one.acked.items())
        return sum(max(0, seq - self._stored[game]) for game, seq in acked)

    def mismatches(self, from_api: list[Any], duelists: Sequence[Duelist]) -> Iterator[str]:
        """One for each row of the API's answer, and for each client, that differs from the logs."""
        rows = [(r["place"], r["player"]["name"], r["points"], r["duels"]) for r in from_api]
        for row in set(rows) ^ set(self.standings):
            yield f"the API and the logs differ on {row}"
        own = {row[1]: row for row in self.standings}
        for one in duelists:
            told = (one.you.standing, *one.arena.standings) if one.you and one.arena else ()
            shown = [_row(standing) for standing in told]
            if shown != [own[str(one.player_pk)], *self.standings[:100]]:
                yield f"player {one.player_pk} was left with other standings"


def _played(end: dict[str, Any]) -> bool:
    return bool(end["moves"]) and end["status"] != "forfeited"


def _rank(record: _Record) -> tuple[int, int, datetime]:
    return -record.points, -record.wins, record.reached_at


def _row(standing: Any) -> tuple[int, str, int, int]:
    return standing.place, standing.player.name, standing.points, standing.duels


def standings_from_api(port: int, arena: Arena) -> list[Any]:
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", f"/api/v1/arenas/{arena.code}/")
        standings: list[Any] = json.load(connection.getresponse())["standings"]
        return standings
