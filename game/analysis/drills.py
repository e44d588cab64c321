"""A player's costly decisions come back as drills, at longer and longer intervals."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from game.accounts.models import User
from game.analysis.models import Drill
from game.analysis.teaching import CoachedGame
from game.engine.actions import DealRow
from game.engine.board import Board
from game.engine.visible import VisiblePosition
from game.mind.coach.parting import Line, ending
from game.mind.coach.reasons import reason_for
from game.mind.coach.report import NEARLY_AS_GOOD, Decision
from game.mind.tables import turns_a_card
from game.play.models import Game
from game.protocol.pages import DrillVerdict

_LEAST_LOSS = 0.05  # of a decision that becomes a drill
_LONGEST_ANSWER = 20  # moves: nobody finds a longer one again, so it would come back for ever
_DAYS_AFTER_PASSES = (1, 3, 7, 21)
_EARLY = timedelta(hours=6)  # so that a drill made this evening is due by tomorrow afternoon
_MOST_TO_LEARN = 50


def made_from(coached: CoachedGame) -> list[Drill]:
    """A drill shows no card that was undone, and is answered by showing a new one."""
    made = []
    for lesson in coached.lessons:
        board, seen, *_ = coached.states[lesson.step]
        is_fair = seen == board.face_up() and shows_a_card(board, lesson.better)
        can_be_found = is_fair and len(lesson.better) <= _LONGEST_ANSWER
        if can_be_found and lesson.played and lesson.loss >= _LEAST_LOSS:
            position = str(VisiblePosition.of(board))
            made.append(Drill(step=lesson.step, position=position, due_at=_due_after(0)))
    return made


def add(game: Game, drills: list[Drill]) -> None:
    """Gives them to the game's player. The oldest make way, so that drills never pile up."""
    # Read again, since a guest may have signed in while the game was being coached.
    player = User.objects.filter(games=game, is_bot=False).first()
    if player is None or not drills:
        return
    for drill in drills:
        drill.player, drill.game = player, game
    Drill.objects.bulk_create(drills, ignore_conflicts=True)
    surplus = to_learn(player).order_by("-pk").values_list("pk", flat=True)[_MOST_TO_LEARN:]
    Drill.objects.filter(pk__in=list(surplus)).delete()


def shows_a_card(board: Board, line: Line) -> bool:
    return DealRow() in line or any(map(turns_a_card, ending(board, line)))


def to_learn(player: User | int) -> QuerySet[Drill]:
    return Drill.objects.filter(player=player, due_at__isnull=False).order_by("due_at", "pk")


def judge(drill: Drill, line: Line, decision: Decision | None) -> DrillVerdict:
    """Only a drill that is due moves on or starts afresh, so other lines can be tried freely."""
    decision = decision or Decision(0, 0, 0.0, 0.0, 0.0, None, None)  # the coach sees no chance
    passed = bool(line) and decision.loss <= NEARLY_AS_GOOD
    if drill.due_at and drill.due_at <= timezone.now():
        drill.passes = drill.passes + 1 if passed else 0
        drill.due_at = _due_after(drill.passes)
        drill.save(update_fields=["passes", "due_at"])
    wait = drill.due_at and drill.due_at + _EARLY - timezone.now()
    reason = None
    if line and decision.better and not passed:
        board = VisiblePosition.parse(drill.position).board()
        reason = reason_for(ending(board, decision.better), ending(board, line), decision.purpose)
    return DrillVerdict(
        passed=passed,
        chance=decision.chance,
        loss=decision.loss if line else None,
        best=list(decision.better or line),
        back_in_days=max(1, round(wait / timedelta(days=1))) if wait else None,
        reason=reason,
    )


def _due_after(passes: int) -> datetime | None:
    if passes >= len(_DAYS_AFTER_PASSES):
        return None
    return timezone.now() + timedelta(days=_DAYS_AFTER_PASSES[passes]) - _EARLY
