"""A year of made-up play, written straight into the tables that games are stored in."""

import random
from collections import defaultdict
from datetime import date, datetime, timedelta
from itertools import accumulate, count
from typing import Any

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from game.accounts.models import User
from game.dailies import days
from game.dailies.models import Daily
from game.engine import seeds
from game.engine.scoring import SCORING_VERSION, score
from game.leaderboards.derive import bulk
from game.play.models import Deal, Game, Result
from game.races.models import Match, Race, Seat

RESULTS_PER_PLAYER = 20
POPULAR_SEED = "pysol:1"
_SPAN = timedelta(days=365)
_SUITS = (1,) * 11 + (2,) * 6 + (4,) * 3
_WIN_RATE = {1: 0.6, 2: 0.3, 4: 0.08}
_FIELD_SIZES = (2, 2, 2, 2, 3, 3, 4, 8)
_FLUSH_EVERY = 50_000
_MODELS = (Deal, Daily, Game, Result, Match, Race, Seat)


def populate(results: int, seed: int = 0) -> None:
    """Fill an empty database. The leaderboards are left for `upkeep.rebuild` to derive."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA cache_size = -600000")  # in KiB, until it closes below
    with transaction.atomic():
        _Year(results, seed).write()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), [User, *_MODELS]):
                cursor.execute(statement)
    connection.close()


class _Year:
    def __init__(self, results: int, seed: int) -> None:
        self.results, self.played = results, 0
        self.random = random.Random(results + seed)
        self.players = range(1, max(20, results // RESULTS_PER_PLAYER) + 1)
        # Most play a handful of games, and a few play thousands.
        self.keenness = list(accumulate(self.random.lognormvariate(0, 1.3) for _ in self.players))
        self.end = timezone.now()
        self.now = self.end - _SPAN
        self.keys: dict[type[Model], Any] = defaultdict(lambda: count(1))
        self.rows: dict[type[Model], list[dict[str, object]]] = defaultdict(list)
        self.shared: dict[tuple[str | date, int], int] = {}
        self.daily_attempts: set[tuple[int, int]] = set()

    def write(self) -> None:
        User.objects.bulk_create(
            User(pk=pk, username=f"player{pk}", name_key=f"player{pk}", is_guest=pk % 10 == 0)
            for pk in self.players
        )
        kinds = (self._solo,) * 75 + (self._practice,) * 10 + (self._daily,) * 9 + (self._race,) * 6
        while self.played < self.results:
            self.now = self.end - _SPAN * (1 - self.played / self.results)
            self.random.choice(kinds)(self.random.choice(_SUITS))
            if len(self.rows[Game]) >= _FLUSH_EVERY:
                self._flush()
        self._flush()

    def _solo(self, suits: int) -> None:
        player = self._player()
        self._game(player, self._deal(suits), suits, "solo" if player % 3 else "strict")

    def _practice(self, suits: int) -> None:
        seed = f"pysol:{int(self.random.paretovariate(0.3)) % 10**9 or 1}"
        if (seed, suits) not in self.shared:
            self.shared[seed, suits] = self._deal(suits, seed)
        self._game(self._player(), self.shared[seed, suits], suits, "solo", ranked=False)

    def _daily(self, suits: int) -> None:
        day = self.now.date()
        if (day, suits) not in self.shared:
            deal = self.shared[day, suits] = self._deal(suits, revealed_at=days.end_everywhere(day))
            self._add(Daily, day=str(day), suits=suits, deal_id=deal)
        attempt = self._player(), self.shared[day, suits]
        if attempt not in self.daily_attempts:
            self.daily_attempts.add(attempt)
            self._game(*attempt, suits, "daily")

    def _race(self, suits: int) -> None:
        rated, size = self.random.random() < 0.5, self.random.choice(_FIELD_SIZES)
        field = dict.fromkeys(self._player() for _ in range(size))
        racers = [pk for pk in field if pk % 10 or not rated][: self.results - self.played]
        if len(racers) < 2:
            return
        deal, now = self._deal(suits), _text(self.now)
        terms = {"ranked": True, "rated": rated, "public": rated, "starts_at": now, "ended_at": now}
        code = f"{deal:06X}"
        room = {"code": code, "format_name": "hosted", "match_id": self._add(Match, code=code)}
        race = self._add(Race, deal_id=deal, **room, **terms)
        for place, player in enumerate(racers, 1):
            game = self._game(player, deal, suits, "race", assisted=not rated)
            self._add(Seat, race_id=race, player_id=player, game_id=game, place=place)

    def _player(self) -> int:
        return self.random.choices(self.players, cum_weights=self.keenness)[0]

    def _deal(self, suits: int, seed: str = "", revealed_at: datetime | None = None) -> int:
        fingerprint = seeds.fingerprint(seed) if seed else self.random.randbytes(32).hex()
        names = {"seed": seed or fingerprint[:32], "fingerprint": fingerprint}
        return self._add(Deal, suits=suits, revealed_at=_text(revealed_at or self.now), **names)

    def _game(
        self,
        player: int,
        deal: int,
        suits: int,
        mode: str,
        ranked: bool = True,
        assisted: bool = False,
    ) -> int:
        chance, now = self.random.random, _text(self.now)
        won = chance() < _WIN_RATE[suits]
        runs = 8 if won else int(6 * chance())
        moves = 90 + 20 * suits + int(self.random.gammavariate(4, 12))
        game = self._add(
            Game,
            public_id=f"{self.random.getrandbits(24):06x}{self.played:06x}",
            player_id=player,
            deal_id=deal,
            mode=mode,
            ranked=ranked,
            started_at=now,
            ended_at=now,
            outcome="won" if won else "stopped",
        )
        self.played += 1
        self.rows[Result].append(
            {
                "game_id": game,
                "won": won,
                "ranked": ranked,
                "assisted": assisted or (mode != "strict" and chance() < 0.4),
                "paused": mode == "solo" and chance() < 0.1,
                "time_ms": int(moves * (900 + self.random.gammavariate(3, 700))),
                "moves": moves,
                "score": score(moves, runs),
                "scoring_version": SCORING_VERSION,
                "runs": runs,
            }
        )
        return game

    def _add(self, model: type[Model], **columns: object) -> int:
        key: int = next(self.keys[model])
        self.rows[model].append({"id": key, **columns})
        return key

    def _flush(self) -> None:
        for model in _MODELS:
            if rows := self.rows.pop(model, None):
                rest = _other_columns(model, rows[0])
                values = [(*row.values(), *rest.values()) for row in rows]
                bulk.insert(model, [*rows[0], *rest], values)


def _other_columns(model: type[Model], given: dict[str, object]) -> dict[str, object]:
    """The model's defaults for the columns that need a value and were given none."""
    terms = {"fair_undo": True, "hints": False, "capacity": 50, "time_limit": timedelta(minutes=10)}
    example = model(**terms) if model is Race else model()
    return {
        field.attname: field.get_db_prep_save(getattr(example, field.attname), connection)
        for field in model._meta.fields
        if field.attname not in given and not field.null
    }


def _text(moment: datetime) -> str:
    return str(moment.replace(tzinfo=None))
