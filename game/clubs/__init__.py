"""Private leagues. Locks are taken in one order: a player, then races, then a club."""
