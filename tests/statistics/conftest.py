import pytest

from game.accounts.guests import create_guest
from tools.harness.sessions import open_session


@pytest.fixture
def guest(db, client, clock):
    player = create_guest()
    client.cookies["sessionid"] = open_session(player)
    return player
