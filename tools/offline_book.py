"""Fill the book of deals that the offline table comes with: each is solved, then graded.

A number N in it stands for the seed "offline N". What it holds stays; delete it to start afresh.
"""

import json
from itertools import count
from typing import get_args

from game.engine.cards import SUIT_COUNTS, SuitCount
from game.engine.deals import deal
from game.mind.grading import Grade, grade
from game.mind.solver.search import solve, warm_up
from tools.catalogues import ROOT

PATH = ROOT / "frontend/src/offline/book.generated.json"
DEALS = 100  # for each number of suits and each grade
_SECONDS = 2


def _fill(shelves: dict[str, list[int]], suits: SuitCount) -> None:
    for number in count(1 + max(max(shelf, default=0) for shelf in shelves.values())):
        if all(len(shelf) >= DEALS for shelf in shelves.values()):
            return
        board = deal(f"offline {number}", suits)
        if len(shelf := shelves[grade(board)]) < DEALS and solve(board, _SECONDS):
            shelf.append(number)


def main() -> None:
    warm_up()
    book = json.loads(PATH.read_bytes()) if PATH.exists() else {}
    for suits in SUIT_COUNTS:
        _fill(book.setdefault(str(suits), {name: [] for name in get_args(Grade)}), suits)
        PATH.write_text(json.dumps(book, separators=(",", ":")) + "\n")
        print(f"{suits} suit(s): done", flush=True)


if __name__ == "__main__":
    main()
