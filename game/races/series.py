"""Where other programs import `rematch_opened` from."""

from game.races.matches import rematch_opened as rematch_opened
