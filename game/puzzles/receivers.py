"""A player's puzzles follow them into an account, and into its export."""

from django.db.models import Q
from django.dispatch import receiver

from game.accounts.guests import guest_adopted
from game.accounts.models import User, lock_player
from game.accounts.personal_data import data_requested
from game.puzzles import ratings
from game.puzzles.models import PuzzleRating


@receiver(guest_adopted)
def adopt_tries(guest: User, account: User, **_: object) -> None:
    """If both have a rating, the guest's tries are rated again, on top of the account's."""
    for player in (guest, account):
        lock_player(player)
    solved = guest.puzzle_tries.filter(Q(solved=True) | Q(solved_later=True)).values("puzzle")
    account.puzzle_tries.filter(puzzle__in=solved).exclude(solved=True).update(solved_later=True)
    guest.puzzle_tries.filter(puzzle__in=account.puzzle_tries.values("puzzle")).delete()
    guests_rating = PuzzleRating.objects.filter(player=guest)
    if PuzzleRating.objects.filter(player=account).exists():
        for first_try in guest.puzzle_tries.exclude(solved=None).order_by("started_at"):
            first_try.player = account
            ratings.rate_player(first_try)
        guests_rating.delete()
    else:
        guests_rating.update(player=account)
    guest.puzzle_tries.update(player=account)


@receiver(data_requested)
def export_tries(account: User, **_: object) -> dict[str, object]:
    tries = [
        {
            "puzzle": first_try.puzzle.get_absolute_url(),
            "started_at": first_try.started_at,
            "actions": first_try.line,
            "solved": first_try.solved,
            "rating_change": first_try.change,
            "later_actions": first_try.later_line,
            "solved_later": first_try.solved_later,
        }
        for first_try in account.puzzle_tries.select_related("puzzle").order_by("started_at")
    ]
    return {"puzzles": {"rating": ratings.rating_of(account).shown, "first_tries": tries}}
