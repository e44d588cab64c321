"""The ladder: named bots for a lone player to race, each harder than the last."""
