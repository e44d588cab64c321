"""Where other programs import `race_finished` from."""

from game.races.lifecycle import race_finished

__all__ = ["race_finished"]
