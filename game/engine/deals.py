"""From a seed to its opening board. Frozen: a seed's deal must never change."""

import hashlib
from collections.abc import Iterator
from itertools import count, islice

from game.engine.board import OPENING_FACE_DOWN, OPENING_HEIGHTS, Board
from game.engine.cards import Card, SuitCount, pack
from game.engine.pysol import pysol_deal
from game.engine.seeds import PYSOL_PREFIX, normalise, seed_bytes


def deal(seed: str, suits: SuitCount) -> Board:
    """Raises `BadSeed`."""
    seed = normalise(seed)
    if seed.startswith(PYSOL_PREFIX):
        return pysol_deal(int(seed.removeprefix(PYSOL_PREFIX)), suits)
    cards = iter(_shuffled(pack(suits), _hash_stream(seed, suits)))
    columns = [list(islice(cards, height)) for height in OPENING_HEIGHTS]
    return Board.lay_out(columns, OPENING_FACE_DOWN, list(cards))


def _hash_stream(seed: str, suits: SuitCount) -> Iterator[int]:
    key = seed_bytes(seed)
    for block in count():
        yield from hashlib.sha256(b"spider/1/%d/%d/%s" % (suits, block, key)).digest()


def _shuffled(cards: list[Card], stream: Iterator[int]) -> list[Card]:
    """Fisher-Yates. Bytes past the last whole multiple are skipped, as they would bias it."""
    for i in range(len(cards) - 1, 0, -1):
        limit = 256 - 256 % (i + 1)
        j = next(byte for byte in stream if byte < limit) % (i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    return cards
