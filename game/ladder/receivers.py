"""What the ladder adds to an account's export."""

from django.dispatch import receiver

from game.accounts.models import User
from game.accounts.personal_data import data_requested
from game.ladder import progress


@receiver(data_requested)
def export_progress(account: User, **_: object) -> dict[str, object]:
    raced = (step for step in progress.steps_of(account) if step.races)
    return {"ladder": [{"bot": s.bot.name, "races": s.races, "wins": s.wins} for s in raced]}
