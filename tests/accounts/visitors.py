"""People who use the account pages through Django's test client."""

import re
import secrets

from django.contrib.auth import get_user
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from game.accounts.models import User

PASSWORD = "eight legs, ten columns"
FULL_STRENGTH = PBKDF2PasswordHasher.iterations


def member(name, iterations=1, **fields):
    """An account with `PASSWORD`, hashed cheaply. A live site rehashes that when it checks it."""
    password = PBKDF2PasswordHasher().encode(PASSWORD, secrets.token_hex(16), iterations)
    return User.objects.create(username=name, password=password, **fields)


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
