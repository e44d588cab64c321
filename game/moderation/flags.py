"""Who reported each line, name and note, so that one player's reports can be withdrawn."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Exists, Model, OuterRef, QuerySet
from django.dispatch import receiver

from game.accounts.guests import guest_adopted
from game.accounts.models import NicknameReport, User
from game.accounts.personal_data import data_requested
from game.accounts.reporting import reported
from game.analysis.models import Variation
from game.arenas.models import ArenaRemark
from game.clubs.models import Club
from game.events.models import Event
from game.moderation.models import Flag
from game.races.models import Remark

# What a row holds when nobody has reported it. None if the row is itself the report.
_UNREPORTED: dict[type[Model], dict[str, object] | None] = {
    Remark: {"reported_at": None},
    ArenaRemark: {"reported_at": None},
    Event: {"reported_at": None},
    Variation: {"reported_at": None},
    Club: {"reported_name": ""},
    NicknameReport: None,
}


@receiver(reported)
def store_flag(sender: type[Model], key: int = 0, reporter: int | None = None, **_: object) -> None:
    if reporter:
        Flag.objects.get_or_create(kind=sender._meta.label_lower, key=key, reporter_id=reporter)


def reporters_of(model: type[Model], keys: Collection[int]) -> dict[int, list[User]]:
    found = defaultdict(list)
    for flag in _flags_on(model).filter(key__in=keys).select_related("reporter").order_by("pk"):
        found[flag.key].append(flag.reporter)
    return found


def withdraw(reporter: User) -> None:
    """Dismisses what only this player has reported."""
    for model, unreported in _UNREPORTED.items():
        flags = _flags_on(model)
        alone = flags.filter(reporter=reporter).exclude(
            key__in=flags.exclude(reporter=reporter).values("key")
        )
        rows = model._default_manager.filter(pk__in=alone.values("key"))
        if unreported:
            rows.update(**unreported)
        else:
            rows.delete()
    Flag.objects.filter(reporter=reporter).delete()


def forget_settled() -> None:
    """Deletes the flags on rows that are gone, or no longer reported."""
    for model, unreported in _UNREPORTED.items():
        waiting = model._default_manager.filter(pk=OuterRef("key")).exclude(**unreported or {})
        _flags_on(model).exclude(Exists(waiting)).delete()


@receiver(guest_adopted)
def move_flags(guest: User, account: User, **_: object) -> None:
    same = Flag.objects.filter(reporter=account, kind=OuterRef("kind"), key=OuterRef("key"))
    Flag.objects.filter(Exists(same), reporter=guest).delete()
    Flag.objects.filter(reporter=guest).update(reporter=account)


@receiver(data_requested)
def export_flags(account: User, **_: object) -> dict[str, object]:
    made = Flag.objects.filter(reporter=account).order_by("pk")
    return {"reported_words": list(made.values("kind", "reported_at"))}


def _flags_on(model: type[Model]) -> QuerySet[Flag]:
    return Flag.objects.filter(kind=model._meta.label_lower)
