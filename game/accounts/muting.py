"""What a muted player may not type into a form: new words that other players would read."""

from typing import Any

from django import forms
from django.utils.translation import gettext

from game.accounts.models import User


class PublicWordsField(forms.CharField):
    """A name, a title or a message. It needs a `PublicWordsForm`."""


class PublicWordsForm(forms.Form):
    """A muted `player` may empty a `PublicWordsField`, or leave it as it was."""

    def __init__(self, *args: Any, player: User | None = None, **options: Any) -> None:
        super().__init__(*args, **options)
        self.is_muted = bool(player and player.is_muted)

    def full_clean(self) -> None:
        super().full_clean()
        if not (self.is_bound and self.is_muted):
            return
        for name, field in self.fields.items():
            typed = self.cleaned_data.get(name)
            if isinstance(field, PublicWordsField) and typed and typed != self[name].initial:
                self.refuse_words(name)

    def refuse_words(self, name: str) -> None:
        text = gettext("A moderator has muted you, so you cannot write this. You can still play.")
        self.add_error(name, text)
