"""A program that calls the API with a token, and whose every answer is held to the document."""

from django.test import Client

from game.accounts import tokens
from game.accounts.models import User
from tests.api.openapi import check
from tools.harness.players import account


def bot_account(name="program"):
    bot = account(name)
    User.objects.filter(pk=bot.pk).update(is_bot=True)
    bot.refresh_from_db()
    return bot


class Program:
    def __init__(self, player=None, token=None):
        self.player = player
        self.token = tokens.issue(player, "tests") if token is None else token
        headers = {"Authorization": f"Bearer {self.token}"}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def get(self, path, status=200):
        return self._checked(self.client.get(f"/api/v1/{path}"), status)

    def post(self, path, body, status=201):
        return self._checked(self.client.post(f"/api/v1/{path}", body, "application/json"), status)

    def _checked(self, response, status):
        assert response.status_code == status, response.content
        check(response)
        self.response = response
        return response.json()
