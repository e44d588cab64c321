"""A player's dailies in their export, and erasing the zones that tell where they were."""

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from game.accounts.models import User
from game.accounts.personal_data import data_requested
from game.dailies.history import history_of
from game.dailies.models import TryZone


@receiver(data_requested)
def export_dailies(account: User, **_: object) -> dict[str, object]:
    history = history_of(account)
    return {
        "daily_tries": [
            {"game": one.game_id, "day": one.day, "zone": one.zone and one.zone.key}
            for one in history.tries
        ],
        "trophies": [
            {"month": f"{trophy.month:%Y-%m}", "metal": trophy.metal, "days_won": trophy.won}
            for trophy in history.trophies
            if trophy.metal
        ],
    }


@receiver(pre_delete, sender=User)
def erase_zones(instance: User, **_: object) -> None:
    TryZone.objects.filter(game__player=instance).delete()
