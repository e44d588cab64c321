from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from game.accounts.guests import guest_adopted
from game.accounts.models import User
from game.privacy.deletion import delete_account
from game.puzzles.models import FirstTry, PuzzleRating
from spider_site import pruning
from tests.puzzles.staging import SOLUTION, WRONG, Solver, staged
from tools.harness.players import account

pytestmark = pytest.mark.django_db


def adopt_the_guest(player):
    guest_adopted.send(sender=User, guest=User.objects.get(is_guest=True), account=player)


def test_a_new_account_takes_the_guests_rating_and_try_under_way():
    guest, done, begun, player = Solver(), staged(), staged("AH"), account()
    rating = guest.send(done, SOLUTION)["rating"]
    guest.send(begun, SOLUTION[:2])
    adopt_the_guest(player)
    verdict = Solver(player).open(begun)["verdict"]
    assert (verdict["rating"], len(verdict["line"]), verdict["first_solved"]) == (rating, 2, None)


def test_a_rated_account_keeps_its_own_tries_and_is_rated_on_the_guests_others():
    guest, both, other, player = Solver(), staged(), staged("AH"), account()
    rating = Solver(player).send(both, SOLUTION)["rating"]
    guest.send(both, WRONG)
    guest.send(other, WRONG)
    adopt_the_guest(player)
    tries = {first_try.puzzle: first_try for first_try in FirstTry.objects.all()}
    assert [(tries[one].player, tries[one].solved) for one in (both, other)] == [
        (player, True),
        (player, False),
    ]
    assert PuzzleRating.objects.get().shown == rating + tries[other].change < rating


def test_a_puzzle_that_the_guest_solved_is_solved_for_an_account_that_had_missed_it():
    puzzle, player = staged(), account()
    Solver(player).send(puzzle, WRONG)
    Solver().send(puzzle, SOLUTION)
    adopt_the_guest(player)
    verdict = Solver(player).open(puzzle)["verdict"]
    assert (verdict["first_solved"], verdict["ever_solved"]) == (False, True)


def test_tries_are_exported_and_then_deleted_with_the_account():
    puzzle, player = staged(), account()
    browser = Solver(player)
    verdict = browser.send(puzzle, SOLUTION)
    exported = browser.post("/accounts/export/").json()["puzzles"]
    (first_try,) = exported["first_tries"]
    assert (exported["rating"], first_try["actions"]) == (verdict["rating"], SOLUTION)
    delete_account(player)
    assert (FirstTry.objects.count(), PuzzleRating.objects.count()) == (0, 0)
    assert Solver().open(puzzle)


def test_a_guest_who_only_solves_puzzles_stays_for_as_long_as_their_session():
    Solver().send(staged(), SOLUTION)
    User.objects.update(date_joined=timezone.now() - pruning.GRACE - timedelta(days=1))
    assert pruning.prune()["guests"] == 0
    Session.objects.all().delete()
    assert pruning.prune()["guests"] == 1
    assert not FirstTry.objects.exists()
