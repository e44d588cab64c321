import pytest
from django.conf import settings
from django.test import Client

from tools.harness.players import account
from tools.harness.sessions import open_session


@pytest.fixture
def ann(db):
    return account("ann")


@pytest.fixture
def bob(db):
    return account("bob")


@pytest.fixture
def cy(db):
    return account("cy")


@pytest.fixture
def client_of(db):
    def signed_in(player):
        client = Client()
        client.cookies[settings.SESSION_COOKIE_NAME] = open_session(player)
        return client

    return signed_in
