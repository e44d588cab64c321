import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError, connection
from django.test import Client

from tools.harness.players import account
from tools.harness.sessions import cookie_header, open_session


@pytest.mark.django_db(transaction=True)
def test_a_lock_that_times_out_is_a_503_in_the_players_language():
    ann = account()
    browser = Client(
        raise_request_exception=False,
        headers=cookie_header(open_session(ann)) | {"Accept-Language": "fr"},
    )
    came_from = {"Host": "testserver", "Referer": "http://testserver/play/"}
    sqlite = connection.vendor == "sqlite"
    with closing(connection.copy()) as other:
        other.cursor().execute(
            "BEGIN IMMEDIATE" if sqlite else "BEGIN; LOCK accounts_user IN EXCLUSIVE MODE"
        )
        connection.cursor().execute("PRAGMA busy_timeout = 1" if sqlite else "SET lock_timeout = 1")
        answer = browser.post("/play/new/", {"suits": 1}, headers=came_from)
    connection.close()
    assert (answer.status_code, answer["Retry-After"]) == (503, "5")
    assert "Le site ne peut pas répondre" in answer.text
    assert 'primary" href="http://testserver/play/">Réessayer' in answer.text


@pytest.mark.django_db
@pytest.mark.parametrize(("code", "status"), [("SQLITE_BUSY", 503), ("SQLITE_ERROR", 500)])
def test_the_api_says_so_in_json_and_a_mistaken_query_is_still_a_500(code, status):
    def fail(*_):
        fault = sqlite3.OperationalError()
        fault.sqlite_errorname = code
        raise OperationalError from fault

    with connection.execute_wrapper(fail):
        answer = Client(raise_request_exception=False).get("/api/v1/players/Ann/")
    assert answer.status_code == status
    assert (answer["Content-Type"] == "application/json") == (status == 503)
