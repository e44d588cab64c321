import pytest

from game.mind import hints


@pytest.fixture(autouse=True)
def nothing_hinted_yet():
    hints._advised.clear()
