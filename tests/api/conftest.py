import pytest

from tests.api.programs import Program, bot_account
from tests.leaderboards.conftest import ada, bob, clock

__all__ = ["ada", "bob", "clock"]


@pytest.fixture
def bot(db):
    return Program(bot_account())
