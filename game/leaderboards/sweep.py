"""What happens to dailies and tables as time passes. Any number of processes may do it at once."""

from game.leaderboards import dailies, upkeep


def sweep() -> None:
    dailies.end_overdue()
    upkeep.catch_up()
    upkeep.drop_expired_rows()
    upkeep.rate_onward()
