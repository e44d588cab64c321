from typing import Self

from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.utils.crypto import get_random_string
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

DEFAULT_NAME = "Spider"
_ONE_LINE = RegexValidator(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", inverse_match=True)
_MARKDOWN = _("In Markdown. Readers of a language that is left empty get the other.")


def new_token() -> str:
    return get_random_string(32)


def in_readers_language(english: str, french: str) -> str:
    return (french or english) if get_language() == "fr" else (english or french)


class SiteSettings(models.Model):
    """There is one row at most. Read it through `current.current_site`."""

    class Access(models.TextChoices):
        ANYONE = "anyone", _("Anyone")
        INVITED = "invited", _("Only people with the invitation link")

    name = models.CharField(_("name"), max_length=30, default=DEFAULT_NAME, validators=[_ONE_LINE])
    contact = models.CharField(
        _("contact"),
        max_length=200,
        blank=True,
        help_text=_("Who runs the site, and how to reach them. It is on the About page."),
    )
    notice_en = models.CharField(_("notice, in English"), max_length=300, blank=True)
    notice_fr = models.CharField(
        _("notice, in French"), max_length=300, blank=True, help_text=_MARKDOWN
    )
    access = models.CharField(
        _("who may come"), max_length=7, choices=Access, default=Access.ANYONE
    )
    invitation_token = models.CharField(max_length=32, default=new_token, editable=False)
    setup_token = models.CharField(max_length=32, blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def stored(cls) -> Self:
        return cls.objects.get_or_create(pk=1)[0]

    @property
    def private(self) -> bool:
        return self.access == self.Access.INVITED

    @property
    def notice(self) -> str:
        return in_readers_language(self.notice_en, self.notice_fr)


class HostPage(models.Model):
    slug = models.SlugField(_("address"), unique=True, help_text=_("The page is at /pages/…/."))
    title_en = models.CharField(_("title, in English"), max_length=60, blank=True)
    text_en = models.TextField(_("text, in English"), max_length=50_000, blank=True)
    title_fr = models.CharField(_("title, in French"), max_length=60, blank=True)
    text_fr = models.TextField(
        _("text, in French"), max_length=50_000, blank=True, help_text=_MARKDOWN
    )

    class Meta:
        ordering = ("pk",)
        verbose_name = _("page")
        verbose_name_plural = _("pages")

    def __str__(self) -> str:
        return in_readers_language(self.title_en, self.title_fr)

    def get_absolute_url(self) -> str:
        return f"/pages/{self.slug}/"

    def clean(self) -> None:
        if not (self.title_en or self.title_fr):
            raise ValidationError(gettext("Give the page a title, in one language at least."))

    @property
    def text(self) -> str:
        return in_readers_language(self.text_en, self.text_fr)
