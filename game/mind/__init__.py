"""The search for wins with every card known, and the bots, which know only what a player does.

Only `search` and what it imports need numba. Nothing is imported here, so that a web process can
use the rest.
"""
