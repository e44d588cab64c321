"""Password-reset links that the host passes on by hand."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse

from game.accounts.models import User


def reset_path(account: User) -> str:
    """The same link as a reset e-mail holds. It works once, within three days."""
    key = default_token_generator.make_token(account)
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(account), key])
