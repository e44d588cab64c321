"""People who use the account pages through Django's test client."""

import re

from django.contrib.auth import get_user
from django.contrib.auth.hashers import make_password
from django.test import Client

from game.accounts.models import User
from tools.harness.sessions import open_session

PASSWORD = "eight legs, ten columns"


def member(name, **fields):
    """An account with `PASSWORD`."""
    return User.objects.create(username=name, password=make_password(PASSWORD), **fields)


def browser_of(player):
    browser = Client()
    browser.cookies["sessionid"] = open_session(player)
    return browser


def sign_up(client, name, **fields):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, **fields})


def sign_in(client, name, password=PASSWORD, **options):
    return client.post("/accounts/login/", {"login": name, "password": password}, **options)


def signed_in_as(client):
    return get_user(client).get_username()


def errors(response):
    return [error for field in response.context["form"].errors.values() for error in field]


def link_in(mail):
    return re.search(r"http://testserver(/\S+)", mail.body)[1]
