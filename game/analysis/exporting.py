"""What the worker found out about an account's games, for its export."""

from django.dispatch import receiver

from game.accounts.models import User
from game.accounts.personal_data import data_requested
from game.analysis.models import Job


@receiver(data_requested)
def export_analyses(account: User, **_: object) -> dict[str, object]:
    done = Job.objects.filter(game__player=account, status=Job.Status.DONE).order_by("asked_at")
    rows = done.values_list("game__public_id", "kind", "findings")
    return {"analyses": [{"game": game, kind: findings} for game, kind, findings in rows]}
