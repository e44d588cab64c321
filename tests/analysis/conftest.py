import pytest

from tests.support.players import account


@pytest.fixture
def player(db, client, monkeypatch):
    """Signed in on `client`."""
    # The worker would close the connection that holds the test's transaction.
    worker = "django_tasks_db.management.commands.db_worker"
    monkeypatch.setattr(f"{worker}.close_old_connections", lambda: None)
    user = account()
    client.force_login(user)
    return user
