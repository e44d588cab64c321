import pytest

from tools.harness.players import account


@pytest.fixture
def player(client):
    player = account()
    client.force_login(player)
    return player
