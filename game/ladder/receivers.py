"""What the ladder adds to a race's results, and to an account's export."""

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext

from game.accounts.models import User
from game.accounts.personal_data import data_requested
from game.ladder import progress
from game.ladder.models import LadderRace
from game.ladder.rungs import BY_SLUG, Rung
from game.protocol.pages import NextRace, Sequel
from game.races.models import Race
from game.races.sequels import sequel_sought


@receiver(sequel_sought)
def offer_next_bot(race: Race, **_: object) -> Sequel | None:
    climb = LadderRace.objects.filter(race=race).first()
    if climb is None:
        return None
    rung = BY_SLUG[climb.rung]
    if above := rung.above:
        onward = _offer(above, gettext("Next bot: %(name)s") % {"name": above.name})
    else:
        onward = _offer(rung, gettext("Race %(name)s again") % {"name": rung.name})
    return Sequel(after_win=onward, otherwise=_offer(rung, gettext("Try again")))


def _offer(rung: Rung, label: str) -> NextRace:
    return NextRace(label, reverse("ladder:race", args=[rung.slug]))


@receiver(data_requested)
def export_progress(account: User, **_: object) -> dict[str, object]:
    raced = (step for step in progress.steps_of(account) if step.races)
    return {"ladder": [{"bot": s.rung.name, "races": s.races, "wins": s.wins} for s in raced]}
