import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.cache import cache


@pytest.fixture(autouse=True)
def _quick_hashing_and_fresh_throttles(monkeypatch):
    monkeypatch.setattr(PBKDF2PasswordHasher, "iterations", 1)
    cache.clear()
