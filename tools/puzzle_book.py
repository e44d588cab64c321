"""Fill the book of puzzles up to `mining.MIX`, saving each as it is found.

What it holds stays, so this can be stopped and run again. Delete the file to start afresh.
"""

import random
import time

from game.mind.puzzles import book, mining


def main() -> None:
    book.PATH.touch()
    chance = random.Random()
    for kind in sorted(mining.MIX, key=lambda kind: kind.least):
        lacking = max(0, mining.MIX[kind] - sum(map(kind.includes, book.shipped())))
        began = time.process_time()
        for _ in range(lacking):
            line = book.to_line(mining.mine(kind, chance))
            with book.PATH.open("a", encoding="ascii") as file:
                print(line, file=file)
        print(f"{kind}: added {lacking} in {time.process_time() - began:.0f} s", flush=True)


if __name__ == "__main__":
    main()
