"""What a guest is called among others: in a room, a match or a club."""

from collections.abc import Container
from itertools import count
from typing import Any

from django import forms
from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext_lazy

from game.accounts.models import NicknameReport, User
from game.accounts.muting import PublicWordsField, PublicWordsForm
from game.accounts.names import MAX_LENGTH, name_key, valid_nickname
from game.accounts.reporting import reported

TAKEN = gettext_lazy("Someone here already has that name.")

# Sent with `guest` inside a transaction: each app erases its copies of their nicknames.
nickname_erased = Signal()


class NicknameField(PublicWordsField):
    def __init__(self) -> None:
        attributes = {"autocomplete": "nickname", "maxlength": MAX_LENGTH, "spellcheck": "false"}
        super().__init__(
            label=gettext_lazy("Your name"), required=False, widget=forms.TextInput(attributes)
        )

    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        return valid_nickname(typed) if typed else ""


class NicknameForm(PublicWordsForm):
    """Asks for a nickname, prefilled with a guest's last one. Accounts get no such field."""

    nickname = NicknameField()

    def __init__(self, *args: Any, player: User | None = None, **options: Any) -> None:
        super().__init__(*args, player=player, **options)
        if player and not player.is_guest:
            del self.fields["nickname"]
        elif player:
            self.fields["nickname"].initial = player.nickname

    @property
    def chosen_nickname(self) -> str:
        return str(self.cleaned_data.get("nickname", ""))


def remember(player: User, nickname: str) -> None:
    if player.is_guest and nickname and nickname != player.nickname:
        player.nickname = nickname
        player.save(update_fields=["nickname"])


def made_unique(nickname: str, taken: Container[str]) -> str:
    """The nickname, or "Anna 2" if its `name_key` is taken. Used when the guest cannot be asked."""
    if not nickname or name_key(nickname) not in taken:
        return nickname
    variants = (f"{nickname[: MAX_LENGTH - len(str(n)) - 1].rstrip(' -_')} {n}" for n in count(2))
    return next(variant for variant in variants if name_key(variant) not in taken)


@transaction.atomic
def report(guest_pk: int, nickname: str, reporter: int | None = None) -> None:
    row, _ = NicknameReport.objects.get_or_create(player_id=guest_pk, nickname=nickname)
    reported.send(sender=NicknameReport, key=row.pk, reporter=reporter)


@transaction.atomic
def erase(guest: User) -> None:
    """Erases the guest's nicknames everywhere. They show as a number until they choose another."""
    nickname_erased.send(sender=User, guest=guest)
    User.objects.filter(pk=guest.pk).update(nickname="")
    guest.nickname_reports.all().delete()
