"""Was it the player or the cards? Each decision is set against what the expert would have done."""

from collections.abc import Callable, Iterable
from statistics import fmean
from typing import NamedTuple

from game.engine.actions import Action
from game.engine.board import Board
from game.engine.playthrough import Playthrough
from game.mind.coach.calibration import true_chance
from game.mind.coach.report import Decision, Report
from game.mind.coach.second_look import on_appeal
from game.mind.coach.stretches import Stretch, boards_leading_to, stretches
from game.mind.endings import is_stuck
from game.mind.plans import Plan
from game.mind.purposes import Purpose, advantage
from game.mind.search.deliberation import Deliberation, log_odds
from game.mind.small_bots.network import chance
from game.mind.tables import UNKNOWN, Table, turns_a_card

_LINES = 20_000  # fewer than the expert looks at, so that the longest game is judged in time
_WORTH_PLAYING_ON = 0.01


class _Verdict(NamedTuple):
    decision: Decision
    # In log-odds, in which a slip weighs the same whether the game is even or nearly decided.
    slip: float
    stake: float  # what a line taken at random would have cost


def coach(
    opening: Board, actions: Iterable[Action], progress: Callable[[float], None] = lambda _: None
) -> Report:
    """`progress` hears what share of the work is done. Raises `Illegal`."""
    *judged, last = stretches(opening, actions)
    judged += [last] * (last.until > last.at)
    verdicts = []
    for stretch in judged:
        verdicts.append(_judge(stretch))
        progress(len(verdicts) / (len(judged) + 1))
    final_line = {board.columns for board in boards_leading_to(last.end)}
    decisions = [verdict.decision for verdict in verdicts]
    given_up = sum(
        decision.loss
        for decision, stretch in zip(decisions, judged, strict=True)
        if stretch.end.board.columns in final_line
    )
    # No move leads out of a dead position, even to one that is harder to prove dead.
    stop = None if is_stuck(last.start) else _stopping(last.end)
    outcome = float(last.end.board.won)
    given_up += stop.loss if stop else 0

    chances = [*(decision.chance for decision in decisions), stop.chance if stop else outcome]
    starts = [*(stretch.start.board for stretch in judged), last.end.board]
    for number, (stretch, decision) in enumerate(zip(judged, decisions, strict=True)):
        if starts[number + 1] == stretch.end.board:  # or else its cards were hidden again
            luck = chances[number + 1] - (decision.chance - decision.loss)
            decisions[number] = decision._replace(luck=luck)
    return Report(
        accuracy=0.0 if stop and not verdicts else _accuracy(verdicts),
        luck=outcome - chances[0] + given_up,
        skill=0.0 - given_up,
        decisions=[*decisions, stop] if stop else decisions,
    )


def deliberate(game: Playthrough) -> Deliberation:
    return Deliberation(game.board, _LINES, game.seen)


def _judge(stretch: Stretch) -> _Verdict:
    board, thinking = stretch.start.board, deliberate(stretch.start)
    best, plan = thinking.estimate(), thinking.plan()
    ending, deals = stretch.ending()
    if deals:
        played = thinking.chance_after(ending, deals=True)
    elif stretch.shows_a_card:
        played = on_appeal(stretch, thinking.chance_after(ending, deals=False), best)
    else:
        played = deliberate(stretch.end).estimate()
    played = min(played, best)
    decision = Decision(stretch.at, stretch.until, true_chance(best, board), 0.0, 0.0, None, None)
    if plan and (loss := decision.chance - true_chance(played, board)) > 0:
        purpose = _difference(plan, plan.ending(thinking.table), ending)
        decision = decision._replace(loss=loss, better=tuple(plan.actions()), purpose=purpose)

    slip = log_odds(best) - log_odds(played)
    opinions = [log_odds(chance(worth)) for worth in thinking.sample_of_worths()] or [0.0]
    # Moves that led to no new card prove nothing, unless they did harm or won the game.
    complete = stretch.shows_a_card or stretch.end.board.won
    return _Verdict(decision, slip, max(slip, complete * (max(opinions) - fmean(opinions))))


def _difference(plan: Plan, ending: Table, played: Table) -> Purpose | None:
    purpose = advantage(ending, played)
    if purpose == "ready" and not plan.deals and not any(UNKNOWN in column for column in ending):
        return None  # no card comes next
    deals_instead = plan.deals and any(map(turns_a_card, played))
    return "deal" if deals_instead and purpose not in {"run", "suit"} else purpose


def _stopping(game: Playthrough) -> Decision | None:
    """To stop gives up whatever chance was left."""
    thinking = deliberate(game)
    left, plan = true_chance(thinking.estimate(), game.board), thinking.plan()
    if plan is None or left < _WORTH_PLAYING_ON:
        return None
    stop = Decision(game.moves, game.moves, left, left, 0.0, None, None)
    # It was too soon to stop only if the coach can show a way on.
    return (
        stop._replace(better=tuple(plan.actions()), purpose="on")
        if thinking.sees_progress()
        else stop
    )


def _accuracy(verdicts: list[_Verdict]) -> float:
    """The share that was kept of all that was at stake. Forced lines count for nothing."""
    stake = sum(verdict.stake for verdict in verdicts)
    if not stake:
        return 100.0
    return 100 * (1 - sum(verdict.slip for verdict in verdicts) / stake)
