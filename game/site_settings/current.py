"""This process's copy of the settings, so that no page spends a query on them.

A change shows at once in the process that made it, and in the others when they next `refresh`.
"""

from email.utils import formataddr, parseaddr
from typing import NamedTuple

from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from game.site_settings.models import DEFAULT_NAME, HostPage, SiteSettings


class _Copy(NamedTuple):
    site: SiteSettings
    pages: list[HostPage]


_copy: _Copy | None = None


def refresh() -> _Copy:
    global _copy
    pages = HostPage.objects.only("slug", "title_en", "title_fr")
    _copy = _Copy(SiteSettings.objects.first() or SiteSettings(), list(pages))
    return _copy


@receiver([post_save, post_delete], sender=SiteSettings)
@receiver([post_save, post_delete], sender=HostPage)
def refresh_after_change(**_: object) -> None:
    transaction.on_commit(refresh)


def current_site() -> SiteSettings:
    return (_copy or refresh()).site


def host_pages() -> list[HostPage]:
    """Without their texts."""
    return (_copy or refresh()).pages


def is_known_public() -> bool:
    """It makes no query, so the event loop may ask."""
    return _copy is not None and not _copy.site.private


def site_name() -> str:
    try:
        return current_site().name
    except DatabaseError:  # the page that says so has a title too
        return DEFAULT_NAME


def full_site_name() -> str:
    """Where there is room for it. A site that has not been named takes the game's name."""
    name = site_name()
    return "Spider Solitaire" if name == DEFAULT_NAME else name


def mail_sender() -> str:
    """The site's name, unless the host's setting gives the sender another."""
    name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
    return formataddr((site_name() if name in ("", DEFAULT_NAME) else name, address))
