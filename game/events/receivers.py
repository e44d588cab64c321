"""What becomes of a player's events and reminders."""

from django.db.models import F
from django.dispatch import receiver

from game.accounts.guests import guest_adopted
from game.accounts.models import User
from game.accounts.personal_data import data_requested


@receiver(guest_adopted)
def move_events(guest: User, account: User, **_: object) -> None:
    guest.events.update(organiser=account)
    guest.reminders.exclude(event__reminders__player=account).update(player=account)
    guest.reminders.all().delete()


@receiver(data_requested)
def export_events(account: User, **_: object) -> dict[str, object]:
    of_event = {name: F(f"event__{name}") for name in ("title", "starts_at")}
    return {
        "events": list(account.events.values("title", "starts_at", "repeat", "zone")),
        "reminders": list(account.reminders.values(**of_event)),
    }
