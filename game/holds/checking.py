"""Running the checks on new results, and holding those that fail."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, cast

import msgspec
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal, receiver
from django.utils import timezone

from game.engine.actions import Action
from game.fault_isolation import try_each
from game.holds.models import Screening, without_keys
from game.holds.reading import BEGAN_BLIND, evidence_of, on_bot_account
from game.internals.prepared import prepared
from game.play import log, replays
from game.play.ending import result_recorded
from game.play.models import Game, Result
from game.screening.advice import Advice, find_advice_followed
from game.screening.evidence import Evidence, ProgramMatch
from game.screening.foreknowledge import WINDOW
from game.screening.verdicts import Reason, Verdict, judge

_PROGRAM_CHECKS_AT_ONCE = 5  # so that the worker's other jobs have their turn

# Sent with `result` inside the transaction that holds or releases it.
hold_changed = Signal()
# Sent inside the transaction in which a player asks for a review of their held results.
review_asked = Signal()
# Sent with `game` and the `outlines` of positions. A receiver returns the `Advice` given on them.
advice_sought = Signal()


@receiver(result_recorded)
def queue_screening(result: Result, **_: object) -> None:
    """Queue a result that can reach a table or a rating, or affects the odds of those that can."""
    game = result.game
    for_a_table = game.rules.tables and game.position is None and (game.ranked or result.won)
    if game.player_id and result.moves and (for_a_table or _with_result(game.pk)[0].began_blind):
        Screening.objects.create(result=result)


@prepared
def _with_result(game_pk: int) -> QuerySet[Any]:
    return log.games().select_related("result").filter(pk=game_pk).annotate(began_blind=BEGAN_BLIND)


def catch_up() -> bool:
    """Run the checks that a web process can, with no row locked. False if no game waited."""
    unscreened = _unscreened()
    try_each(unscreened, _screen)
    return bool(unscreened)


def screen_now(result: Result) -> None:
    """Screen this one result, so that a page can say at once whether it is held."""
    if Screening.objects.filter(pk=result.pk, evidence__isnull=True).exists():
        try_each([result.pk], _screen)
        result.refresh_from_db(fields=["held"])


def screen_for_other_table(result: Result) -> None:
    """Screen a result at once that counts on a table other than its mode's, such as an arena's."""
    Screening.objects.get_or_create(result=result)
    screen_now(result)


def look_for_programs() -> None:
    """Compare waiting games with our own programs. It is slow, so only the worker does it."""
    catch_up()
    waiting = Screening.objects.filter(awaits_worker=True).order_by("pk")
    try_each(waiting.values_list("pk", flat=True)[:_PROGRAM_CHECKS_AT_ONCE], _look_for_program)


@prepared
def _unscreened() -> QuerySet[Screening, int]:
    return (
        Screening.objects.filter(evidence__isnull=True).order_by("pk").values_list("pk", flat=True)
    )


def _screen(game_pk: int) -> None:
    """Safe in two threads at once: both find the same, and the second changes nothing."""
    [game] = _with_result(game_pk)
    evidence = evidence_of(game, began_blind=game.began_blind)
    history = _recent_blind_games(game, evidence) if game.began_blind else {game.pk: evidence}
    verdicts = judge(list(history.values()))
    could_count = game.result.won or game.rules.in_race or game.rules.tables == "daily"
    for_worker = evidence.clean and could_count and not on_bot_account(game)
    with transaction.atomic():
        # Hold first: that locks rows in order of key, which avoids a deadlock.
        _hold_those_that_fail(list(history), verdicts)
        Screening.objects.filter(pk=game_pk, evidence__isnull=True).update(
            evidence=without_keys(evidence), awaits_worker=for_worker
        )


def _recent_blind_games(game: Game, evidence: Evidence) -> dict[int, Evidence]:
    """The evidence of this game and its neighbours, by key, in the order in which they began.

    The odds are sound only if no game is left out for how it goes, so those under way count too.
    """
    earlier = _earlier_blind_games(game.pk, game.player_id or 0, game.started_at)
    later = _later_blind_games(game.player_id or 0, game.started_at)
    return {
        **{one.pk: _counted_evidence(one) for one in reversed(earlier)},
        game.pk: evidence,
        **{one.pk: _counted_evidence(one) for one in later},
    }


@prepared
def _earlier_blind_games(game_pk: int, player: int, start: datetime) -> QuerySet[Game]:
    earlier = _blind_games_of(player).filter(started_at__lte=start).exclude(pk=game_pk)
    return earlier.order_by("-started_at")[: WINDOW - 1]


@prepared
def _later_blind_games(player: int, start: datetime) -> QuerySet[Game]:
    return _blind_games_of(player).filter(started_at__gt=start).order_by("started_at")[: WINDOW - 1]


def _blind_games_of(player: int) -> QuerySet[Game]:
    since_screening = Q(result__screening__isnull=False) | Q(ended_at=None)
    games = Game.objects.filter(BEGAN_BLIND, since_screening, player=player)
    return games.select_related("deal", "result__screening").defer("deal__solution")


def _counted_evidence(game: Game) -> Evidence:
    """A game that a moderator has cleared no longer counts against its player."""
    if game.ended_at is None or game.result.screening.evidence is None:
        return evidence_of(game, began_blind=True)
    result, screening = game.result, game.result.screening
    cleared = screening.held_at and not (result.held or result.voided)
    return msgspec.structs.replace(screening.found, clean=False) if cleared else screening.found


def _look_for_program(game_pk: int) -> None:
    from game.screening.programs import find_program  # imports numba

    # Taken off the queue first, or a game that breaks the check would stay at its head.
    if not Screening.objects.filter(pk=game_pk, awaits_worker=True).update(awaits_worker=False):
        return
    game = log.games().select_related("result__screening").get(pk=game_pk)
    actions = [action for _, action in replays.timed_actions(game)]
    if program := find_program(game.opening(), actions) or _advice_followed(game, actions):
        evidence = msgspec.structs.replace(game.result.screening.found, program=program)
        with transaction.atomic():
            Screening.objects.filter(pk=game_pk).update(evidence=without_keys(evidence))
            _hold_those_that_fail([game_pk], judge([evidence]))


def _advice_followed(game: Game, actions: list[Action]) -> ProgramMatch | None:
    """Not for practice, which may be analysed, nor for a game that anyone may watch and advise."""
    if game.result.screening.found.odds is None or game.rules.open_to_all:
        return None

    def advice_on(outlines: list[str]) -> Iterable[Advice]:
        for _, found in advice_sought.send(sender=Game, game=game, outlines=outlines):
            yield from cast(list[Advice], found)

    times_ms = [at_ms for _, event, at_ms in log.entries_of(game) if isinstance(event, Action)]
    return find_advice_followed(game.opening(), actions, times_ms, advice_on)


def _hold_those_that_fail(games: list[int], verdicts: Iterable[Verdict]) -> None:
    failed = {pk: verdict for pk, verdict in zip(games, verdicts, strict=True) if verdict.reasons}
    if not failed:
        return
    rows = Screening.objects.select_for_update(of=["self"]).select_related("result__game")
    for screening in rows.filter(pk__in=failed, result__voided=False).order_by("pk"):
        verdict, result = failed[screening.pk], screening.result
        reasons = [reason for reason in Reason if reason in (*screening.reasons, *verdict.reasons)]
        if reasons == screening.reasons or (screening.held_at and not result.held):
            continue  # it is held for these already, or a moderator has cleared it
        screening.reasons, screening.held_at = reasons, screening.held_at or timezone.now()
        if stretch := verdict.stretch:
            screening.stretch = games[stretch.first : stretch.last + 1]
            screening.stretch_power = stretch.power
        screening.save(update_fields=["reasons", "held_at", "stretch", "stretch_power"])
        set_held(result, True)


def set_held(result: Result, held: bool) -> None:
    """Hold or release a result, and tell the tables. Call it inside a transaction."""
    if result.held != held:
        result.held = held
        result.save(update_fields=["held"])
        hold_changed.send(sender=Result, result=result)
