"""How apps take part when `game.privacy` exports an account."""

from django.dispatch import Signal

# Sent with `account`. Each receiver returns a dict, whose keys become sections of the export.
data_requested = Signal()
