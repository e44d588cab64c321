"""What screening does when a player signs in, or exports or deletes their data."""

from django.db.models import F
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from game.accounts.guests import guest_adopted
from game.accounts.models import User
from game.accounts.personal_data import data_requested
from game.holds.models import Screening
from game.holds.reading import BEGAN_BLIND


@receiver(guest_adopted)
def judge_together(account: User, **_: object) -> None:
    """Screen the account's latest game again, now that the guest's games lie beside it.

    Otherwise a cheat could play each game as a new guest, and the odds would never add up.
    """
    blind = account.games.filter(BEGAN_BLIND, result__screening__isnull=False)
    latest = blind.order_by("-started_at").values_list("pk", flat=True).first()
    Screening.objects.filter(pk=latest or 0).update(evidence=None)


@receiver(data_requested)
def export_holds(account: User, **_: object) -> dict[str, object]:
    """The evidence is left out, since it names cards of deals that may still be secret."""
    once_held = Screening.objects.filter(result__game__player=account, held_at__isnull=False)
    of_result = {"game": F("result__game__public_id"), "held": F("result__held")}
    columns = ("held_at", "reasons", "review_asked_at", "message")
    return {"holds": list(once_held.order_by("pk").values(*columns, **of_result))}


@receiver(pre_delete, sender=User)
def forget_screenings(instance: User, **_: object) -> None:
    """A held result stays held, so that rivals' ratings do not change."""
    Screening.objects.filter(result__game__player=instance).delete()
