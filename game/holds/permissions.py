"""Who may know that another player's result is held, and decide on it."""

from django.contrib.auth.models import AnonymousUser

from game.accounts.models import User


def may_review_holds(user: User | AnonymousUser) -> bool:
    return user.is_staff and user.has_perm("play.change_result")
