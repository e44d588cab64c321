"""A player's reports, drills and variations follow them into an account, and into its export."""

from django.db.models import F
from django.dispatch import receiver

from game.accounts.guests import guest_adopted
from game.accounts.models import User
from game.accounts.personal_data import data_requested
from game.analysis.models import Evaluation, Job


@receiver(guest_adopted)
def adopt_studies(guest: User, account: User, **_: object) -> None:
    guest.drills.update(player=account)
    guest.variations.update(author=account)


@receiver(data_requested)
def export_studies(account: User, **_: object) -> dict[str, object]:
    done = Job.objects.filter(game__player=account, status=Job.Status.DONE).order_by("asked_at")
    rows = done.values_list("game__public_id", "kind", "findings")
    of_game = {"of_game": F("game__public_id")}
    analysed = Evaluation.objects.filter(asker__in=[account, *account.predecessors.all()])
    return {
        "analyses": [{"game": game, kind: findings} for game, kind, findings in rows],
        "analysed_positions": list(analysed.order_by("pk").values("position", "asked_at")),
        "drills": list(
            account.drills.order_by("pk").values("step", "position", "passes", "due_at", **of_game)
        ),
        "variations": list(
            account.variations.order_by("pk").values("position", "step", "line", "note", **of_game)
        ),
    }
