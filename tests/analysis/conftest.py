import pytest

from tools.harness.players import account


@pytest.fixture
def player(db, client):
    """Signed in on `client`."""
    user = account()
    client.force_login(user)
    return user
