"""A puzzle in words, on its page and in a chat app."""

from django.utils.translation import gettext

from game.play.phrases import suits_text
from game.previews.preview import Preview, dotted
from game.puzzles import choosing
from game.puzzles.models import Puzzle


def task_text(puzzle: Puzzle) -> str:
    """There is no singular form, since no puzzle has a single move."""
    tasks = {
        "turn": gettext("Turn a card in %(moves)s moves"),
        "column": gettext("Empty a column in %(moves)s moves"),
        "run": gettext("Complete a run in %(moves)s moves"),
    }
    if puzzle.goal == "column" and [] in puzzle.position["columns"]:
        tasks["column"] = gettext("Get one more empty column in %(moves)s moves")
    return tasks[puzzle.goal] % {"moves": puzzle.moves}


def puzzle_preview(key: str) -> Preview | None:
    puzzle = choosing.by_key(key)
    if puzzle is None:
        return None
    task, suits, name = task_text(puzzle), suits_text(puzzle.suits), gettext("Puzzle")
    return Preview(dotted(name, task), dotted("Spider Solitaire", suits), task, name, suits)
