"""How any app tells the moderators that a player has reported something."""

from django.dispatch import Signal

# Sent with no argument, inside the transaction that stores the report.
reported = Signal()
