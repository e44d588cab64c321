"""`any_pace`, with a password hashed once where Django would do it a million times."""

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from tests.support.any_pace import *  # noqa: F403


class QuickHasher(PBKDF2PasswordHasher):
    iterations = 1


PASSWORD_HASHERS = [f"{__name__}.QuickHasher"]
