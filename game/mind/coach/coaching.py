"""Coaching a game: each decision is compared with what the expert would have done."""

from collections.abc import Callable, Iterable
from statistics import fmean
from typing import NamedTuple

from game.engine.actions import Action
from game.engine.board import Board
from game.engine.playthrough import Playthrough
from game.mind.coach.calibration import true_chance
from game.mind.coach.report import Decision, Report
from game.mind.coach.second_look import second_look
from game.mind.coach.stretches import Stretch, final_line, stretches
from game.mind.endings import is_stuck
from game.mind.levels import FULL_LOOKAHEAD, Level
from game.mind.plans import Plan
from game.mind.purposes import Purpose, advantage
from game.mind.search.analysis import PositionAnalysis, log_odds
from game.mind.search.evaluation import win_chance
from game.mind.tables import UNKNOWN, Table, turns_a_card

# Fewer lines than the expert searches, so that the longest game is judged in time.
_LEVEL = Level(10_000, lookahead=FULL_LOOKAHEAD)
_WORTH_PLAYING_ON = 0.01  # stopping with less chance than this is no mistake


class _Verdict(NamedTuple):
    decision: Decision
    # Both are in log-odds, so that a mistake weighs the same in an even game and a decided one.
    slip: float  # what the player's line cost
    stake: float  # what a line taken at random would have cost


def coach(
    opening: Board, actions: Iterable[Action], progress: Callable[[float], None] = lambda _: None
) -> Report:
    """`progress` is given the share of the work that is done. Raises `Illegal`."""
    *judged, last = stretches(opening, actions)
    judged += [last] * (last.until > last.at)
    verdicts = []
    for stretch in judged:
        verdicts.append(_judge(stretch))
        progress(len(verdicts) / (len(judged) + 1))
    standing = final_line(last.end)
    decisions = [verdict.decision for verdict in verdicts]
    given_up = sum(
        decision.loss
        for decision, stretch in zip(decisions, judged, strict=True)
        if stretch.end.board.columns in standing
    )
    # No move leads out of a dead position, even to one that is harder to prove dead.
    stop = None if is_stuck(last.start) else _stopping(last.end)
    outcome = float(last.end.board.won)
    given_up += stop.loss if stop else 0

    chances = [*(decision.chance for decision in decisions), stop.chance if stop else outcome]
    starts = [*(stretch.start.board for stretch in judged), last.end.board]
    for number, (stretch, decision) in enumerate(zip(judged, decisions, strict=True)):
        if starts[number + 1] == stretch.end.board:  # otherwise an undo hid its cards again
            luck = chances[number + 1] - (decision.chance - decision.loss)
            decisions[number] = decision._replace(luck=luck)
    return Report(
        accuracy=0.0 if stop and not verdicts else _accuracy(verdicts),
        luck=outcome - chances[0] + given_up,
        skill=0.0 - given_up,
        decisions=[*decisions, stop] if stop else decisions,
    )


def analyse(game: Playthrough) -> PositionAnalysis:
    return PositionAnalysis(game.board, _LEVEL, game.seen)


def _judge(stretch: Stretch) -> _Verdict:
    board, analysis = stretch.start.board, analyse(stretch.start)
    best, plan = analysis.estimate(), analysis.plan()
    ending, deals = stretch.ending()
    if deals:
        played = analysis.chance_after(ending, deals=True)
    elif stretch.shows_a_card:
        played = second_look(stretch, analysis.chance_after(ending, deals=False), best)
    else:
        played = analyse(stretch.end).estimate()
    played = min(played, best)
    decision = Decision(stretch.at, stretch.until, true_chance(best, board), 0.0, 0.0, None, None)
    if plan and (loss := decision.chance - true_chance(played, board)) > 0:
        purpose = _difference(plan, plan.ending(analysis.table), ending)
        decision = decision._replace(loss=loss, better=tuple(plan.actions()), purpose=purpose)

    slip = log_odds(best) - log_odds(played)
    values = [log_odds(win_chance(value)) for value in analysis.sample_of_values()] or [0.0]
    # Moves that led to no new card prove nothing, unless they did harm or won the game.
    complete = stretch.shows_a_card or stretch.end.board.won
    return _Verdict(decision, slip, max(slip, complete * (max(values) - fmean(values))))


def _difference(plan: Plan, ending: Table, played: Table) -> Purpose | None:
    purpose = advantage(ending, played)
    if purpose == "ready" and not plan.deals and not any(UNKNOWN in column for column in ending):
        return None  # no card comes next
    deals_instead = plan.deals and any(map(turns_a_card, played))
    return "deal" if deals_instead and purpose not in {"run", "suit"} else purpose


def _stopping(game: Playthrough) -> Decision | None:
    """The decision to stop, which gives up whatever chance was left."""
    analysis = analyse(game)
    left, plan = true_chance(analysis.estimate(), game.board), analysis.plan()
    if plan is None or left < _WORTH_PLAYING_ON:
        return None
    stop = Decision(game.moves, game.moves, left, left, 0.0, None, None)
    # It was too soon to stop only if the coach can show a way on.
    return (
        stop._replace(better=tuple(plan.actions()), purpose="on")
        if analysis.sees_progress()
        else stop
    )


def _accuracy(verdicts: list[_Verdict]) -> float:
    """The percentage of the stakes that was not lost. Forced lines count for nothing."""
    stake = sum(verdict.stake for verdict in verdicts)
    if not stake:
        return 100.0
    return 100 * (1 - sum(verdict.slip for verdict in verdicts) / stake)
