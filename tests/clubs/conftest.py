import pytest

from game.accounts.guests import create_guest
from game.clubs import membership
from tests.races.conftest import ann, bob, client_of, cy

__all__ = ["ann", "bob", "client_of", "cy"]


@pytest.fixture
def guest(db):
    return create_guest()


@pytest.fixture
def club(clock, ann, bob, guest):
    """Ann's, with Bob and a guest called Gus, at noon UTC on Wednesday 17 June 2026."""
    club = membership.create_club(ann, name="The Smiths")
    membership.join(club, bob)
    membership.join(club, guest, "Gus")
    return club
