from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from game.accounts.models import User, account_named, active_player


class NameBackend(ModelBackend):
    """Looks accounts up by `name_key`. allauth's backend would leave case to the database."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **_: Any,
    ) -> User | None:
        """A banned account is returned too, so that allauth can say that it is banned."""
        if username is None or password is None:
            return None
        account = account_named(username, even_banned=True)
        if account is None:
            User().set_password(password)  # so that timing does not reveal which names exist
            return None
        return account if account.check_password(password) else None

    def get_user(self, user_id: int) -> User | None:
        return active_player(user_id)
