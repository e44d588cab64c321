"""How any app tells the moderators that a player has reported something."""

from django.dispatch import Signal

# Sent inside the transaction that stores the report. If the reported row does not itself say who
# reported it, the sender is its model, `key` is its key, and `reporter` is that player's.
reported = Signal()
