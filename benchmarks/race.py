"""Races and an arena's duels over unreliable links, with every frame checked against the logs."""

import asyncio
import random
import sys
import time
from collections import Counter
from datetime import timedelta

from benchmarks.load.cast import Guest, new_guests
from benchmarks.load.clients import close_all
from benchmarks.load.duelists import new_arena
from benchmarks.load.report import new_parser, report, up_to
from benchmarks.load.stack import running_stack
from benchmarks.race_audit import Audit
from benchmarks.race_clients import Habits, Hall, Visitor
from game.races import lobby
from game.races.lifecycle import arrange
from game.races.models import Race
from game.races.terms import Terms

_RACERS, _SPECTATORS = 8, 50
# Racers stop by themselves before a long limit. A short one falls while some are moving.
_LONG, _SHORT = timedelta(minutes=10), timedelta(seconds=12)
_RACES = (
    Terms(suits=1, rated=True, time_limit=_LONG),
    Terms(suits=1, time_limit=_LONG),
    Terms(suits=4, rated=True, time_limit=_SHORT),
    Terms(suits=2, time_limit=_SHORT),
    Terms(suits=1, time_limit=_LONG, days=1, capacity=_RACERS),
    Terms(suits=2, time_limit=_SHORT, days=7, capacity=_RACERS),
)
# In a rated race, racers are slow enough for most ticks to hold one move. A rival who plays slowly
# and a watcher with no session spy on them.
_RATED = Habits(pause=(0.25, 0.45), stamina=(60, 200))
_SPY = Habits(pause=(1, 1), stamina=(30, 30), spying=True)
_FAULTS = ("mismatched", "leaks", "rival_deduced", "watcher_deduced")
_LATEST_ARRIVAL = 15
_BETWEEN_RUNS = 5  # seconds, so that some runs of an any-time race overlap and some are over
_SECONDS_TO_AGREE = 5
_SECONDS_FOR_A_RACE = 300
_FAULTS_SHOWN = 5


def main(argv: list[str]) -> int:
    parser = new_parser("race", __doc__)
    parser.add_argument("--races", type=up_to(40), default=len(_RACES))
    parser.add_argument("--anytime", action="store_true", help="any-time races only")
    parser.add_argument("--arena", action="store_true", help="an arena's duels only")
    parser.add_argument("--cluster", action="store_true", help="two processes, PostgreSQL, Redis")
    parser.add_argument("--undelayed", action="store_true", help="a control: leak rated boards")
    options = parser.parse_args(argv)
    settings = "benchmarks.baselines.undelayed" if options.undelayed else "spider_site.settings"
    kinds = [terms for terms in _RACES if terms.days or not options.anytime]
    races = 0 if options.arena else options.races
    totals: Counter[str] = Counter()
    with running_stack(
        options.cluster, processes=1 + options.cluster, DJANGO_SETTINGS_MODULE=settings
    ) as stack:
        ports = [site.port for site in stack.sites]
        if not options.anytime:
            duelling = _arena(ports, random.Random(0))
            totals.update(asyncio.run(asyncio.wait_for(duelling, _SECONDS_FOR_A_RACE)))
        for number in range(races):
            racing = _race(ports, kinds[number % len(kinds)], random.Random(number))
            totals.update(asyncio.run(asyncio.wait_for(racing, _SECONDS_FOR_A_RACE)))
    report(options, {"races": races, "racers": _RACERS, "spectators": _SPECTATORS, **totals})
    return 1 if any(totals[fault] for fault in _FAULTS) else 0


async def _race(ports: list[int], terms: Terms, chance: random.Random) -> Counter[str]:
    racers = new_guests(_RACERS)
    race = arrange(racers[0].user, terms)
    for guest in racers[1:]:
        lobby.join(race.pk, guest.user.pk)
        lobby.set_ready(race.pk, guest.user.pk, True)
    return await _audited(ports, race, racers, chance, delayed=terms.rated)


async def _arena(ports: list[int], chance: random.Random) -> Counter[str]:
    """Three players have one duel each: two of them together, and the third against the bot."""
    guests = {guest.user.pk: guest for guest in new_guests(3)}
    arena = new_arena(list(guests.values()), minutes=10)
    halls = [Hall(ports, arena.code, guest.session) for guest in guests.values()]
    listening = [asyncio.create_task(hall.listen()) for hall in halls]
    totals: Counter[str] = Counter()
    begun: set[str] = set()

    async def duel(hall: Hall) -> None:
        code = await hall.paired
        if code not in begun:
            begun.add(code)
            race = Race.objects.get(code=code)
            racers = [guests[seat.player_id] for seat in race.seats.all() if seat.player_id]
            totals.update(await _audited(ports, race, racers, chance, delayed=True, hall=hall))

    await asyncio.gather(*map(duel, halls))
    for task in listening:
        task.cancel()
    await close_all(halls)
    return totals


async def _audited(
    ports: list[int],
    race: Race,
    playing: list[Guest],
    chance: random.Random,
    *,
    delayed: bool,
    hall: Hall | None = None,
) -> Counter[str]:
    guests, anytime = playing + new_guests(_SPECTATORS // 2), not race.format.shared_start
    # Half the spectators have no session, like a racer's second browser.
    sessions = [guest.session for guest in guests] + [""] * (_SPECTATORS - _SPECTATORS // 2)
    seats = list(race.seats.values_list("pk", flat=True))
    habits = [_RATED if delayed else Habits()] * len(sessions)
    if delayed:
        habits[0] = habits[-1] = _SPY
    visitors = [
        Visitor(ports, race.code, session, seats, random.Random(chance.random()), own_habits)
        for session, own_habits in zip(sessions, habits, strict=True)
    ]
    racers, spectators = visitors[: len(playing)], visitors[len(playing) :]
    if hall:
        for racer in racers:
            racer.more_pages = [hall.page, f"{hall.page}tv/", f"/api/v1{hall.page}"]
    async with asyncio.TaskGroup() as tasks:
        watching = [tasks.create_task(racer.watch(after=0)) for racer in racers] + [
            tasks.create_task(spectator.watch(after=_arrival(spectator, chance)))
            for spectator in spectators
        ]
        for turn, racer in enumerate(racers if anytime else racers[:1]):
            tasks.create_task(racer.start(after=turn * _BETWEEN_RUNS))
        if anytime:
            tasks.create_task(_pry_once_run(racers[0], [*racers[1:], *spectators[-2:]]))
        await asyncio.gather(*(racer.race() for racer in racers))
        await asyncio.gather(*(visitor.finished.wait() for visitor in visitors))
        audit = Audit(race.pk, dict(zip(racers, seats, strict=False)), delayed=delayed)
        wrong = await _lasting_mismatches(audit, visitors)
        for task in watching:
            task.cancel()
    await asyncio.gather(*(visitor.close() for visitor in visitors))
    if hall:
        racers[0].received += hall.received
    leaks = [leak for visitor in visitors for leak in audit.leaks(visitor)]
    spies = {"rival": visitors[0], "watcher": visitors[-1]} if delayed else {}
    for role, spy in spies.items():
        at_stake, deduced = audit.deductions(spy)
        audit.checked.update({f"{role}_at_stake": at_stake, f"{role}_deduced": deduced})
    for fault in wrong[:_FAULTS_SHOWN] + leaks[:_FAULTS_SHOWN]:
        print(f"race {race.code}: {fault}", file=sys.stderr)
    figures = Counter(actions=audit.actions, mismatched=len(wrong), leaks=len(leaks))
    for more in (audit.checked, *(visitor.mishaps for visitor in visitors)):
        figures.update(more)
    return figures


def _arrival(spectator: Visitor, chance: random.Random) -> float:
    return 0 if spectator.habits.spying else max(0, chance.uniform(-5, _LATEST_ARRIVAL))


async def _pry_once_run(first: Visitor, others: list[Visitor]) -> None:
    """Ask for the first run's pages once it ends, while some racers run and others wait."""
    await first.has_run.wait()
    for visitor in others:
        await visitor.pry(await first.game)


async def _lasting_mismatches(audit: Audit, visitors: list[Visitor]) -> list[str]:
    """Frames on their way may arrive. Nobody asks for a snapshot: it would hide a lost one."""
    patience = time.monotonic() + _SECONDS_TO_AGREE
    while True:
        wrong = list(filter(None, map(audit.mismatch, visitors)))
        if not wrong or time.monotonic() > patience:
            return wrong
        await asyncio.sleep(0.25)
