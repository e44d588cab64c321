import msgspec
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.accounts.guests import current_player, ensure_player
from game.engine.actions import Move
from game.engine.errors import Illegal, Malformed
from game.engine.views import view
from game.mind.puzzles.puzzle import GOALS
from game.protocol.pages import PuzzlePage
from game.puzzles import beginners, choosing, judging
from game.puzzles.models import Puzzle
from game.puzzles.previews import task_text


@never_cache
@require_safe
def next_puzzle(request: HttpRequest) -> HttpResponse:
    goal = _goal(request)
    puzzle = choosing.next_for(current_player(request), goal)
    return redirect(puzzle.get_absolute_url() + (f"?goal={goal}" if goal else ""))


@never_cache
@require_safe
def daily(request: HttpRequest) -> HttpResponse:
    return redirect(choosing.of_the_day(timezone.now().date()))


@never_cache
@require_safe
def puzzle_page(request: HttpRequest, key: str) -> HttpResponse:
    puzzle = _puzzle(key)
    # Nothing is dealt in a puzzle, so its table has no stock.
    board = puzzle.proven.board._replace(stock=())
    player = current_player(request)
    page = PuzzlePage(
        opening=view(board, board.face_up()),
        moves=puzzle.moves,
        practising=_goal(request),
        verdict=judging.verdict(player, puzzle),
        spotlight=beginners.columns_to_show(player, puzzle),
    )
    context = {
        "puzzle": puzzle,
        "task": task_text(puzzle),
        "is_todays": puzzle.day == timezone.now().date(),
        "page": msgspec.to_builtins(page),
    }
    return render(request, "puzzles/puzzle.html", context)


@require_POST
def moves(request: HttpRequest, key: str) -> HttpResponse:
    puzzle = _puzzle(key)
    try:
        line = msgspec.json.decode(request.POST.get("line", ""), type=list[Move])
        judging.board_after(puzzle, line)
    except (msgspec.DecodeError, RecursionError, Malformed, Illegal) as fault:
        return JsonResponse({"error": f"`line` is not a line of this puzzle: {fault}"}, status=400)
    player = ensure_player(request)
    judging.play(player, puzzle, line)
    return JsonResponse(msgspec.to_builtins(judging.verdict(player, puzzle, line)))


@require_POST
def solution(request: HttpRequest, key: str) -> HttpResponse:
    puzzle, player = _puzzle(key), ensure_player(request)
    judging.give_up(player, puzzle)
    verdict = judging.verdict(player, puzzle, puzzle.proven.solution)
    return JsonResponse(msgspec.to_builtins(verdict))


def _puzzle(key: str) -> Puzzle:
    if puzzle := choosing.by_key(key):
        return puzzle
    raise Http404("there is no such puzzle")


def _goal(request: HttpRequest) -> str:
    """What the visitor has chosen to practise, or nothing."""
    goal = request.GET.get("goal", "").strip().lower()
    if goal and goal not in GOALS:
        raise BadRequest("a puzzle's goal is turn, column or run")
    return goal
