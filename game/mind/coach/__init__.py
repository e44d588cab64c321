"""Was it the player or the cards? `report` is the one module here that needs no numba."""
