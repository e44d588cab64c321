"""What a kind of notice decides.

A kind is a subclass of `Kind` in any app's `notices.py`, which is loaded automatically.
"""

import re
from abc import ABC, abstractmethod
from datetime import timedelta
from html import unescape
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from django.db.models import Model, QuerySet
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from game.accounts.templatetags.players import bdi
from game.notices.models import Notice
from game.notices.topics import Topic

Subject = TypeVar("Subject", bound=Model)

KINDS: dict[str, "Kind[Any]"] = {}


class Message(NamedTuple):
    """A notice in words. Of several with one `path`, a reader gets only the latest."""

    title: str
    body: str
    path: str

    def as_text(self) -> "Message":
        """Without the markup of `naming`, for whatever is not a page."""
        return Message(_as_text(self.title), _as_text(self.body), self.path)


def _as_text(words: str) -> str:
    return unescape(re.sub("</?bdi>", "", conditional_escape(words)))


def naming(sentence: str, **names: str) -> SafeString:
    """Fills in a translated sentence with what players typed, set apart as `bdi` does."""
    marked = {key: one if isinstance(one, SafeString) else bdi(one) for key, one in names.items()}
    return SafeString(conditional_escape(sentence) % marked)


class Kind(ABC, Generic[Subject]):
    name: ClassVar[str]  # stored with each notice, so it never changes
    topic: ClassVar[Topic]
    icon: ClassVar[str]
    lifetime: ClassVar[timedelta] = timedelta(days=14)
    # The front page lists it until it is seen. False if the site shows the subject in another way.
    is_news: ClassVar[bool] = True
    # `seen` can tell. Otherwise the site's link to the subject passes by a page that notes it.
    knows_visits: ClassVar[bool] = False
    waking_hours_only: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            KINDS[cls.name] = cls()

    @abstractmethod
    def subjects(self) -> QuerySet[Subject]:
        """The rows of which such a notice can still be true."""

    @abstractmethod
    def message(self, subject: Subject, notice: Notice) -> Message | None:
        """In the active language. None if it is no longer true, or not for this reader's eyes."""

    def seen(self, subject: Subject, notice: Notice) -> bool:
        """Whether the reader is looking at the subject, or has done so since the notice."""
        return False
