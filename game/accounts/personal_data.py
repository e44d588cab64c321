"""How apps take part when `game.privacy` exports or deletes an account."""

from django.dispatch import Signal

# Sent with `account`. Each receiver returns a dict, whose keys become sections of the export.
data_requested = Signal()

# Sent with `account`, in the transaction that deletes it, once its games have all ended.
account_closing = Signal()
