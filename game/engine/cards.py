"""Cards, their text form, and the packs that each number of suits is played with."""

from typing import Literal, NamedTuple, TypeAlias

SuitCount: TypeAlias = Literal[1, 2, 4]

SUIT_COUNTS: tuple[SuitCount, ...] = (1, 2, 4)
RANKS = "A23456789TJQK"
SUITS = "SHDC"
ACE, KING = 1, 13
RUN_LENGTH = 13
RUNS_TO_WIN = 8
CARD_COUNT = RUN_LENGTH * RUNS_TO_WIN


class Card(NamedTuple):
    rank: int
    suit: str

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read `TH`, `th` or `10H`."""
        code = text.strip().replace("10", "T")
        if not code.isascii() or code.upper() not in _BY_TEXT:
            raise ValueError(f"{text[:20]!r} is not a card: write a rank and a suit, as in 'TH'")
        return _BY_TEXT[code.upper()]

    def continues(self, other: "Card") -> bool:
        """Whether this card, laid on `other`, forms a run with it."""
        return self.suit == other.suit and self.rank + 1 == other.rank


def ace_to_king(suit: str) -> list[Card]:
    return [Card(rank, suit) for rank in range(ACE, KING + 1)]


def pack(suits: SuitCount) -> list[Card]:
    """The 104 cards in order: Ace to King of each suit in turn, as many times as it takes."""
    return [card for run in range(RUNS_TO_WIN) for card in ace_to_king(SUITS[run % suits])]


CARD_TEXT = {card: str(card) for card in pack(4)}
_BY_TEXT = {text: card for card, text in CARD_TEXT.items()}
