"""Fill the ladder's book: random deals, kept whatever the bots make of them.

What it holds stays, so a new level costs only its own games. Delete the file to start afresh.
"""

import argparse

import msgspec

from game.engine.cards import SUIT_COUNTS
from game.engine.seeds import pick_seed
from game.ladder import book
from game.mind.levels import LEVELS

DEALS = 100  # for each number of suits


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.ladder_book", description=__doc__)
    parser.add_argument("--again", choices=LEVELS, help="replace this level's games")
    again = parser.parse_args().again

    book.PATH.touch()
    deals: list[book.PlayedDeal] = []
    for suits in SUIT_COUNTS:
        held = list(book.shipped(suits).values())
        for played in held:
            played.runs.pop(again, None)
        fresh = [book.PlayedDeal(pick_seed(), suits) for _ in range(DEALS - len(held))]
        deals += map(book.completed, held + fresh)
        print(f"{suits} suit(s): kept {len(held)} deals, and added {len(fresh)}", flush=True)
    book.PATH.write_bytes(msgspec.json.Encoder().encode_lines(deals))


if __name__ == "__main__":
    main()
