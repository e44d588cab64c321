from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from game.accounts.models import User, active_player


class NameBackend(ModelBackend):
    """Finds a name by its key, where allauth's backend would leave case to the database."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **_: Any,
    ) -> User | None:
        """A banned account is returned too, so that allauth can say why it stays out."""
        if username is None or password is None:
            return None
        try:
            account = User.objects.get_by_natural_key(username)
        except User.DoesNotExist:
            User().set_password(password)  # take as long as for a real name
            return None
        return account if account.check_password(password) else None

    def get_user(self, user_id: int) -> User | None:
        return next(iter(active_player(user_id)), None)
