import pytest

from tools.harness.players import account


@pytest.fixture(autouse=True)
def clock(clock):
    """No test here depends on the day of the week, or on how near it runs to midnight."""
    return clock


@pytest.fixture
def ada(db):
    return account("ada")


@pytest.fixture
def bob(db):
    return account("bob")


@pytest.fixture
def cy(db):
    return account("cy")
