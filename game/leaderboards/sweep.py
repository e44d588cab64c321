"""What happens to dailies and tables as time passes. Any number of processes may do it at once."""

from game.dailies import attempts
from game.leaderboards import upkeep


def sweep() -> None:
    attempts.end_overdue()
    upkeep.catch_up()
    upkeep.drop_expired_rows()
    upkeep.rate_onward()
