"""Fills a site with played games. It also runs on older commits, for `--against`."""

import json
import secrets
from datetime import timedelta
from itertools import accumulate, cycle, islice
from random import Random
from typing import Any

from django.db import transaction
from django.db.models import F

from game.accounts.guests import create_guest
from game.clubs import deals, membership
from game.engine import seeds
from game.leaderboards import upkeep
from game.play import ending, starting
from game.play.models import Deal, Entry, Game
from tools.harness.sessions import open_session

_CHANCE = Random(0)
_GAMES_A_PLAYER = 50
# The second names are those of commit 7612178.
_create_club = vars(membership).get("create_club") or vars(membership)["found"]
_open_deal = vars(deals).get("get_or_open") or vars(deals)["open_present"]
_start_attempt = vars(deals).get("start_attempt") or vars(deals)["run"]


def solo_games(records: list[dict[str, Any]], count: int) -> None:
    """Ranked games, each on a deal of its own from the pool, screened and on the tables."""
    for number, record in enumerate(islice(cycle(records), count)):
        if number % _GAMES_A_PLAYER == 0:
            player = create_guest()
        with transaction.atomic():
            Deal.objects.create(
                seed=record["seed"],
                fingerprint=seeds.fingerprint(seeds.pick_seed()),  # seeds repeat, but rows must not
                suits=record["suits"],
                solution=record["solution"],
                grade="medium" if record["solution"] else "",
                pooled=True,
            )
            _play(starting.start_ranked(player, record["suits"]), record["actions"])
        upkeep.catch_up()


@transaction.atomic
def club_deal(record_json: str, runs: int) -> tuple[str, str]:
    """A club's open deal after that many runs. Returns its path, and its last runner's session."""
    record = json.loads(record_json)
    club = _create_club(create_guest(), "Owner", name="Busy", suits=record["suits"])
    for number in range(1, runs):
        club.members.create(player=create_guest(), nickname=f"Member {number}")
    race, win = _open_deal(club).race, record["actions"]
    Deal.objects.filter(pk=race.deal_id).update(seed=record["seed"])
    for member in club.members.all():
        _start_attempt(club, member.player_id)
        stop_at = _CHANCE.randrange(len(win) // 2, len(win) * 3 // 2)  # half of them win
        actions = [*win[:stop_at], ["stop"]] if stop_at < len(win) else win
        _play(Game.objects.get(seat__race=race, player=member.player_id), actions)
    return race.get_absolute_url(), open_session(member.player)


def _play(game: Game, actions: list[Any]) -> None:
    """At a person's pace, about two seconds a move, and with act ids like a browser's."""
    times = list(accumulate(round(1500 * _CHANCE.lognormvariate(0, 0.8)) for _ in actions))
    events = (json.dumps(action, separators=(",", ":")) for action in actions)
    Entry.objects.bulk_create(
        Entry(game=game, seq=seq, act_id=secrets.token_hex(10), event=event, at_ms=at_ms)
        for seq, (event, at_ms) in enumerate(zip(events, times, strict=True), start=1)
    )
    started_at = F("started_at") - timedelta(milliseconds=times[-1])
    Game.objects.filter(pk=game.pk).update(started_at=started_at)
    ending.end(game.pk, Game.Outcome.STOPPED)
