"""What must hold before one player does anything to another. Each function may raise `Refused`."""

from game.accounts.models import User
from game.protocol.errors import ErrorCode, Refused
from game.social.models import Block


def lock_pair(one: int, other: int) -> None:
    """Make the two take turns, so that nothing slips past a block or crosses its twin."""
    accounts = User.objects.filter(pk__in=(one, other), is_guest=False, is_active=True)
    if len(accounts.order_by("pk").select_for_update(no_key=True).values_list("pk")) != 2:
        raise Refused(ErrorCode.FORBIDDEN, "that takes two different accounts")


def require_unblocked(one: int, other: int) -> None:
    if Block.objects.filter(blocker__in=(one, other), blocked__in=(one, other)).exists():
        raise Refused(ErrorCode.FORBIDDEN, "one of you has blocked the other")
