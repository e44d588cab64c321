"""Help for a player, worked out from the visible cards alone."""

from game.engine.advice.endings import certain_finish, is_stuck
from game.engine.advice.hinting import explained_hints, hints

__all__ = ["certain_finish", "explained_hints", "hints", "is_stuck"]
