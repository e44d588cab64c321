"""A puzzle whose lines are known, and a browser that plays them."""

import json

from django.test import Client

from game.engine.actions import Move
from game.engine.cards import pack
from game.engine.positions import Position
from game.mind.puzzles import puzzle
from game.puzzles import stocking
from game.puzzles.models import Puzzle
from tests.support.boards import board
from tools.harness.sessions import open_session

# The 9 needs the 10, from which a 3 and a 5 must go. The 3 has a choice of 4s.
SOLUTION = [["move", 1, 1, 2], ["move", 1, 1, 3], ["move", 0, 1, 1]]
OTHER_SOLUTION = [SOLUTION[0], ["move", 1, 1, 4], SOLUTION[2]]
TURNING = ["move", 5, 1, 6]  # which shows the Queen of clubs
WRONG = [TURNING, *SOLUTION[:2]]


def staged(last_card="KH"):
    """Empty a column in three moves. Each `last_card` gives another puzzle."""
    shown = ["9S", "TD 3C 5C", "KD 6D", "KD 4D", "KS 4H", "QC | 7H", "KS 8S", "KC", "KC"]
    cards = pack(4)
    for card in board(*shown, last_card).deck:
        cards.remove(card)
    shown[7] = f"{' '.join(map(str, cards[50:]))} | KC"
    start = board(*shown, last_card, stock=" ".join(map(str, cards[:50])))
    solution = [Move(*move[1:]) for move in SOLUTION]
    found = puzzle.Puzzle(Position.of(start), 4, "column", 3, solution)
    stocking.store([found])
    return Puzzle.objects.get(key=found.key)


class Solver(Client):
    def __init__(self, player=None):
        super().__init__()
        if player:
            self.cookies["sessionid"] = open_session(player)

    def open(self, puzzle):
        return self.get(puzzle.get_absolute_url()).context["page"]

    def send(self, puzzle, line):
        return self.post(f"{puzzle.get_absolute_url()}moves/", {"line": json.dumps(line)}).json()

    def give_up(self, puzzle):
        return self.post(f"{puzzle.get_absolute_url()}solution/").json()

    def next(self, query=""):
        return Puzzle.objects.get(key=self.get(f"/puzzles/{query}").url.split("/")[2])
