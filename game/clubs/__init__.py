"""Private leagues. To avoid deadlocks, lock a player first, then races, then a club."""
