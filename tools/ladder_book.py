"""Fill the ladder's book: random deals, kept whatever the bots make of them.

What it holds stays, so a new level costs only its own games. Delete the file to start afresh.
"""

import msgspec

from game.engine.cards import SUIT_COUNTS
from game.engine.seeds import pick_seed
from game.ladder import book

DEALS = 100  # for each number of suits


def main() -> None:
    book.PATH.touch()
    deals: list[book.PlayedDeal] = []
    for suits in SUIT_COUNTS:
        held = list(book.shipped(suits).values())
        fresh = [book.PlayedDeal(pick_seed(), suits) for _ in range(DEALS - len(held))]
        deals += map(book.completed, held + fresh)
        print(f"{suits} suit(s): kept {len(held)} deals, and added {len(fresh)}", flush=True)
    book.PATH.write_bytes(msgspec.json.Encoder().encode_lines(deals))


if __name__ == "__main__":
    main()
