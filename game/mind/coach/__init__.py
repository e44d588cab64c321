"""The coach, which tells how much of a result was the player and how much the cards."""
