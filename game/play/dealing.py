"""Where deals come from: a seed that someone typed, or a secret one that the server picks.

A deal is picked for one round: a solo game, a race or a daily. That round alone calls `reveal`.
Everything else asks `Deal.secret`.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Case, When
from django.utils import timezone

from game.engine import seeds
from game.play.models import Deal
from game.protocol.errors import ErrorCode, Refused


def typed_deal(seed: str, suits: int) -> Deal:
    """Raises `BadSeed`."""
    seed = seeds.normalise(seed)
    deal, _ = Deal.objects.get_or_create(
        fingerprint=seeds.fingerprint(seed),
        suits=suits,
        defaults={"seed": seed, "revealed_at": timezone.now()},
    )
    return deal


def no_deal(suits: int) -> Deal:
    """The placeholder deal of games that were imported with a position and no seed."""
    deal, _ = Deal.objects.get_or_create(
        fingerprint="", suits=suits, defaults={"revealed_at": timezone.now()}
    )
    return deal


def picked_deal(suits: int, *, winnable: bool = True, grade: str = "") -> Deal:
    """A secret deal that nobody has played: from the pool of solved ones, if it has any.

    Only those have a grade. When the pool has none of the grade asked for, it gives the nearest.
    """
    if (winnable or grade) and (deal := _take_from_pool(suits, grade)):
        return deal
    deal = shuffled(suits)
    deal.save()
    return deal


def shuffled(suits: int) -> Deal:
    """A plain shuffle on a new secret seed. It is yet to be saved."""
    seed = seeds.pick_seed()
    return Deal(seed=seed, fingerprint=seeds.fingerprint(seed), suits=suits)


def reveal(deal: Deal, at: datetime | None = None) -> None:
    """Make the seed public at `at`. Without `at` it is now, unless a time is already set."""
    if at or deal.revealed_at is None:
        deal.revealed_at = at or timezone.now()
        deal.save(update_fields=["revealed_at"])


def refuse_if_secret(deal: Deal) -> None:
    if deal.secret:
        raise Refused(ErrorCode.FORBIDDEN, "that deal is still secret")


def delete_unused(pks: Iterable[int]) -> None:
    unused = Deal.objects.filter(pk__in=list(pks), pooled=False, games=None, races=None, daily=None)
    unused.delete()


@transaction.atomic
def _take_from_pool(suits: int, grade: str) -> Deal | None:
    pool = Deal.objects.filter(pooled=True, suits=suits).select_for_update(skip_locked=True)
    distance = Case(When(grade=grade, then=0), When(grade=Deal.Grade.MEDIUM, then=1), default=2)
    if deal := (pool.order_by(distance, "pk") if grade else pool.order_by("pk")).first():
        deal.pooled = False
        deal.save(update_fields=["pooled"])
    return deal
