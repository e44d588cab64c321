"""Our handler and sessions agree with Django's, and no other folder uses what is private."""

import re
import sys
from importlib import import_module
from inspect import getmembers, isclass, isfunction

import pytest
from asgiref.sync import async_to_sync
from channels.testing import HttpCommunicator
from django.contrib.sessions.backends.db import SessionStore
from django.core.handlers.asgi import ASGIHandler

from game.accounts.models import User
from game.internals.passwords import session_auth_hash
from game.internals.sessions import fill_session
from spider_site.serving.limited_handler import PageHandler

LIBRARIES = ("allauth", "autobahn", "channels", "daphne", "django", "twisted")


@pytest.mark.parametrize(
    ("method", "path"),
    [("GET", "/rules/"), ("HEAD", "/rules/"), ("GET", "/rules"), ("POST", "/rules/")],
)
@pytest.mark.parametrize("language", [b"en", b"fr"])
def test_the_handler_answers_as_djangos_does(db, method, path, language):
    @async_to_sync
    async def answer(handler):
        headers = [(b"host", b"testserver"), (b"accept-language", language)]
        return await HttpCommunicator(handler, method, path, headers=headers).get_response(30)

    assert answer(PageHandler()) == answer(ASGIHandler())


def test_a_filled_session_is_like_one_that_django_loaded(db):
    stored, filled = SessionStore(), SessionStore()
    stored["guest"] = 1
    stored.create()
    fill_session(filled, stored.session_key, {"guest": 1})
    assert not filled.accessed
    loaded = SessionStore(stored.session_key)
    assert (filled.session_key, filled.items()) == (loaded.session_key, loaded.items())
    assert not filled.modified


def test_the_session_hash_is_the_one_under_that_key(settings):
    account = User(password="hashed")
    before, key = account.get_session_auth_hash(), settings.SECRET_KEY
    settings.SECRET_KEY = "another"
    assert session_auth_hash(account, key) == before != account.get_session_auth_hash()


def test_no_class_elsewhere_overrides_or_uses_a_private_part_of_its_library_base():
    """Ruff's SLF001 sees only private access from outside a class."""
    ours = ("game.", "spider_site.")
    import_module("spider_site.urls")
    import_module("spider_site.serving.daphne_server")
    found = []
    for module in [module for name, module in sys.modules.items() if name.startswith(ours)]:
        for _, cls in getmembers(module, isclass):
            if cls.__module__ != module.__name__ or "game.internals" in cls.__module__:
                continue
            bases = [base for base in cls.__mro__ if base.__module__.startswith(LIBRARIES)]
            private = {name for base in bases for name in vars(base) if re.match("_[a-z]", name)}
            methods = [one for one in vars(cls).values() if isfunction(one)]
            used = {
                name
                for method in methods
                if method.__module__ == module.__name__
                for name in (method.__name__, *method.__code__.co_names)
            }
            found += [f"{cls.__qualname__}.{name}" for name in used & private - {"_meta"}]
    assert not found
