"""The site's settings, for tests that play a whole game in an instant: no pace is too fast."""

from game.screening import pace
from spider_site.settings import *  # noqa: F403

REAL_FEWEST_GESTURES, pace.FEWEST_GESTURES = pace.FEWEST_GESTURES, 10**9
