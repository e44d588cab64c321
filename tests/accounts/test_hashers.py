from threading import Lock

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import transaction

from game.accounts import hashers
from spider_site import settings


@pytest.mark.django_db(transaction=True)
def test_a_hash_is_djangos_own_and_takes_a_turn_unless_it_would_hold_up_a_transaction(monkeypatch):
    turn, held, encode = Lock(), [], PBKDF2PasswordHasher.encode
    expected = PBKDF2PasswordHasher().encode("secret", "salt", 1)

    def watched(*arguments):
        held.append(turn.locked())
        return encode(*arguments)

    monkeypatch.setattr(hashers, "_turns", turn)
    monkeypatch.setattr(PBKDF2PasswordHasher, "encode", watched)
    assert hashers.QueuedHasher().verify("secret", expected)
    with transaction.atomic():
        assert hashers.QueuedHasher().encode("secret", "salt", 1) == expected
    assert held == [True, False]
    assert [f"{hashers.__name__}.QueuedHasher"] == settings.PASSWORD_HASHERS
