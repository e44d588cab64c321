from collections.abc import Collection
from hashlib import sha256
from typing import Any, ClassVar
from urllib.parse import quote

from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext_lazy

from game.accounts.names import MAX_LENGTH, name_key
from game.internals.passwords import has_new_password
from game.internals.prepared import prepared
from game.internals.prepared_saves import PreparedSaves

# Players who are not banned, and not guests who were merged into someone else.
MAY_PLAY = models.Q(is_active=True, successor=None)
# The columns that it takes to show a player's name.
NAMING_COLUMNS = ("username", "is_active", "is_guest", "is_bot")


class PlayerManager(UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(name_key=name_key(username or ""))


class User(AbstractUser, PreparedSaves):
    """An account or a guest. A guest is identified by their session, and is never logged in."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name_key = models.TextField(unique=True, editable=False)
    is_guest = models.BooleanField(default=False)
    # A program plays on this account. It is never turned off again.
    is_bot = models.BooleanField(default=False, db_default=False, editable=False)
    # A moderator has stopped them from writing anything that other players would read.
    is_muted = models.BooleanField(gettext_lazy("muted"), default=False, db_default=False)
    # The nickname that a guest last chose. Each match and club stores its own copy.
    nickname = models.CharField(max_length=MAX_LENGTH, blank=True, default="", db_default="")
    preferences = models.JSONField(default=dict, blank=True)
    # Who took over this guest's games: an account, or the guest of another device.
    successor = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="predecessors"
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    def save(self, **options: Any) -> None:
        self.name_key = name_key(self.username)
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "name_key"}
        if has_new_password(self) and not self._state.adding:
            self.tokens.all().delete()  # whoever knew the old password may have made them
        super().save(**options)

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        """Forms check a name with `valid_name`. Django's own rule refuses O'Neill."""
        super().clean_fields({*(exclude or ()), "username"})

    @property
    def browser_key(self) -> str:
        """An anonymous id for the player's data in a browser. It differs on a reinstalled site."""
        return sha256(f"{self.pk} {self.date_joined.timestamp()}".encode()).hexdigest()[:16]

    def get_absolute_url(self) -> str:
        return f"/players/{quote(self.username, safe='')}/"

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class NicknameReport(models.Model):
    """Stores the nickname, since the guest may change it before a moderator looks."""

    player = models.ForeignKey(User, models.CASCADE, related_name="nickname_reports")
    nickname = models.CharField(max_length=MAX_LENGTH)
    reported_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("player", "nickname", name="one_report_per_name")]

    def __str__(self) -> str:
        return self.nickname


class DeviceCode(models.Model):
    """Lets one other device continue as this guest. Only a digest of the code is stored."""

    guest = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()


class Token(models.Model):
    """Lets a program act as this account. Only a digest of the token is stored."""

    account = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name


def lock_player(player: User) -> None:
    """Locks the player's row until the transaction ends, so their requests run one at a time."""
    User.objects.select_for_update(no_key=True).filter(pk=player.pk).first()


def account_named(name: str, *, even_banned: bool = False) -> User | None:
    if "\0" in name:  # PostgreSQL would refuse the query
        return None
    account = next(iter(_accounts_by_key(name_key(name))), None)
    return account if account and (account.is_active or even_banned) else None


@prepared
def _accounts_by_key(key: str) -> models.QuerySet[User]:
    return User.objects.filter(name_key=key, is_guest=False)


def account_or_404(name: str, *, even_banned: bool = False) -> User:
    if account := account_named(name, even_banned=even_banned):
        return account
    raise Http404("there is no such player")


def active_player(pk: int) -> User | None:
    return next(iter(_active_by_pk(pk)), None)


@prepared
def _active_by_pk(pk: int) -> models.QuerySet[User]:
    return User.objects.filter(MAY_PLAY, pk=pk)
