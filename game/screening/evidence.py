"""What is kept of one game, so that judging a later one never replays it."""

import hashlib
from collections.abc import Sequence
from enum import StrEnum

import msgspec

from game.engine.actions import Action
from game.engine.board import Board
from game.screening.foreknowledge import PICKED_SHARE, Odds, odds_of
from game.screening.pace import Sprint, find_sprint
from game.screening.reveals import reveals_of


class Shuffle(StrEnum):
    """Where a game's cards came from."""

    PLAIN = "plain"  # a secret shuffle, taken as it fell
    PICKED = "picked"  # a secret shuffle that was kept for being winnable, or for its grade
    KNOWN = "known"  # the player may fairly know the cards, or they were arranged


class ProgramMatch(msgspec.Struct, frozen=True):
    name: str  # a bot's level, "hints" or "analysis"
    moves: int  # all the same as the program's; from the start, except for the analysis board
    choices: int  # those of them that had a sensible alternative


class Evidence(msgspec.Struct, frozen=True, kw_only=True):
    deal: str  # the same for two games whose ranks lay in the same order
    clean: bool
    sprint: Sprint | None = None
    odds: Odds | None = None  # None for a known deal
    program: ProgramMatch | None = None  # `gather` leaves this to `programs.find_program`


def gather(
    opening: Board,
    actions: Sequence[Action],
    times_ms: Sequence[int] = (),
    *,
    shuffle: Shuffle,
    assisted: bool = False,
) -> Evidence:
    """`times_ms` has the player's clock at each action, or is empty. Raises `Illegal`."""
    reveals, end = reveals_of(opening, actions)
    share = PICKED_SHARE if shuffle is Shuffle.PICKED else 1.0
    # Ranks alone, since a PySol deal has the same ones with any number of suits.
    ranks = bytes(card.rank for card in opening.deck)
    return Evidence(
        deal=hashlib.sha256(ranks).hexdigest()[:16],
        clean=not (assisted or end.peeked),
        sprint=find_sprint(reveals, times_ms),
        odds=None if shuffle is Shuffle.KNOWN else odds_of(opening, reveals, share),
    )
