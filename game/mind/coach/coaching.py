"""Coaching a game: each decision is compared with what the expert would have done."""

from collections.abc import Callable, Iterable
from functools import reduce
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

from game.engine.actions import Action
from game.engine.board import Board
from game.engine.playthrough import Playthrough
from game.mind.coach.calibration import true_chance
from game.mind.coach.report import NEARLY_AS_GOOD, Decision, Report
from game.mind.coach.second_look import second_look
from game.mind.coach.stretches import Stretch, final_line, stretches
from game.mind.endings import is_stuck
from game.mind.levels import FULL_LOOKAHEAD, Level, Lookahead
from game.mind.plans import Plan
from game.mind.purposes import Purpose, advantage
from game.mind.search.analysis import PositionAnalysis, log_odds
from game.mind.search.evaluation import win_chance
from game.mind.tables import UNKNOWN, Table, after, turns_a_card, unordered

# Fewer lines than the expert searches, so that the longest game is judged in time.
_LEVEL = Level(10_000, lookahead=FULL_LOOKAHEAD)
_WORTH_PLAYING_ON = 0.01  # stopping with less chance than this is no mistake
# A longer plan is shortened if it may become a lesson, by searches that count each move's cost.
_SHORT_PLAN, _WORTH_SHORTENING = 8, 0.01
_BRIEF_LEVELS = [
    _LEVEL._replace(move_cost=cost, lookahead=Lookahead(contenders=4, lines=200))
    for cost in (0.1, 0.03, 0.01)
]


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


def _best_chance(game: Playthrough, analysis: PositionAnalysis) -> float:
    plan = analysis.plan()
    if plan and analysis.sees_progress():
        return _chance_with(plan, game, analysis)
    return analysis.estimate()


def _chance_with(plan: Plan, game: Playthrough, analysis: PositionAnalysis) -> float:
    """A plan that only completes a run is played on, since the player's line goes on too."""
    ending = plan.ending(analysis.table)
    if plan.deals or any(map(turns_a_card, ending)):
        return analysis.chance_after(ending, deals=plan.deals)
    further = reduce(Playthrough.play, plan.actions(), game)
    return _best_chance(further, analyse(further))


def _judge(stretch: Stretch) -> _Verdict:
    board, analysis = stretch.start.board, analyse(stretch.start)
    best, plan = _best_chance(stretch.start, analysis), analysis.plan()
    ending, deals = stretch.ending()
    if deals:
        played = analysis.chance_after(ending, deals=True)
    elif stretch.shows_a_card:
        played = second_look(stretch, analysis.chance_after(ending, deals=False), best)
    elif plan and _passes_through(plan, analysis.table, ending):
        played = best
    else:
        played = _best_chance(stretch.end, analyse(stretch.end))
    played = min(played, best)
    decision = Decision(stretch.at, stretch.until, true_chance(best, board), 0.0, 0.0, None, None)
    if plan and (loss := decision.chance - true_chance(played, board)) > 0:
        plan = _shortened(plan, stretch.start, analysis, decision.chance, loss)
        purpose = _difference(plan, plan.ending(analysis.table), ending)
        decision = decision._replace(loss=loss, better=tuple(plan.actions()), purpose=purpose)

    slip = log_odds(best) - log_odds(played)
    values = [log_odds(win_chance(value)) for value in analysis.sample_of_values()] or [0.0]
    # Moves that led to no new card prove nothing, unless they did harm or won the game.
    complete = stretch.shows_a_card or stretch.end.board.won
    return _Verdict(decision, slip, max(slip, complete * (max(values) - fmean(values))))


def _passes_through(plan: Plan, start: Table, table: Table) -> bool:
    return unordered(table) in map(unordered, accumulate(plan.steps, after, initial=start))


def _shortened(
    best: Plan, game: Playthrough, analysis: PositionAnalysis, chance: float, loss: float
) -> Plan:
    """A shorter plan if one is nearly as good, and saves three quarters of the `loss`."""
    if len(best.steps) <= _SHORT_PLAN or loss < _WORTH_SHORTENING or not analysis.sees_progress():
        return best
    least = chance - min(NEARLY_AS_GOOD, loss / 4)
    for level in _BRIEF_LEVELS:
        plan = PositionAnalysis(game.board, level, game.seen).plan()
        if plan is None or len(plan.steps) >= len(best.steps):
            continue
        if true_chance(_chance_with(plan, game, analysis), game.board) >= least:
            return plan
    return best


def _difference(plan: Plan, ending: Table, played: Table) -> Purpose | None:
    purpose = advantage(ending, played)
    if purpose == "ready" and not plan.deals and not any(UNKNOWN in column for column in ending):
        return None  # no card comes next
    deals_instead = plan.deals and any(map(turns_a_card, played))
    return "deal" if deals_instead and purpose not in {"run", "suit"} else purpose


def _stopping(game: Playthrough) -> Decision | None:
    """The decision to stop, which gives up whatever chance was left."""
    analysis = analyse(game)
    left, plan = true_chance(_best_chance(game, analysis), game.board), analysis.plan()
    if plan is None or left < _WORTH_PLAYING_ON:
        return None
    stop = Decision(game.moves, game.moves, left, left, 0.0, None, None)
    # It was too soon to stop only if the coach can show a way on.
    if not analysis.sees_progress():
        return stop
    plan = _shortened(plan, game, analysis, left, left)
    return stop._replace(better=tuple(plan.actions()), purpose="on")


def _accuracy(verdicts: list[_Verdict]) -> float:
    """The percentage of the stakes that was not lost. Forced lines count for nothing."""
    stake = sum(verdict.stake for verdict in verdicts)
    if not stake:
        return 100.0
    return 100 * (1 - sum(verdict.slip for verdict in verdicts) / stake)
