import pytest

from game.accounts.guests import create_guest
from tests.races.conftest import ann, bob, client_of, cy
from tools.harness.arenas import arena_of

__all__ = ["ann", "bob", "client_of", "cy"]


@pytest.fixture
def guest(db):
    return create_guest()


@pytest.fixture
def arena(clock, ann, bob, cy):
    """Ann's, under way for 30 minutes from noon UTC on 17 June 2026. All three have joined."""
    return arena_of(ann, ann, bob, cy)
