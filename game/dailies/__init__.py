"""The daily deal: one for each date and number of suits, and each player's tries at it."""
