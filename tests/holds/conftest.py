import pytest

from tests.accounts.visitors import member
from tests.races.conftest import ann, bob, client_of

__all__ = ["ann", "bob", "client_of"]


@pytest.fixture(autouse=True)
def _as_on_a_real_site(db, pace_checked):
    pass


@pytest.fixture
def moderator(client_of):
    return client_of(member("Boss", is_staff=True, is_superuser=True))
