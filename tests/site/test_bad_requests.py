"""What a bad request is told, and what the log is."""

from contextlib import closing
from http.client import HTTPConnection

import pytest
from django.test import Client
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.site.odd_requests import BODIES, FORM, HEADERS, METHODS, TOKEN, Visitor
from tools.harness.players import account


def ask(site, method, path, body=None, **headers):
    """The status, the text, and the lines that the site logged meanwhile."""
    logged = site.log.stat().st_size
    headers = {"Cookie": f"csrftoken={TOKEN}", "X-CSRFToken": TOKEN} | headers
    with closing(HTTPConnection("127.0.0.1", site.port)) as connection:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        text = response.read().decode(errors="replace")
    return response.status, text, site.log.read_bytes()[logged:].decode().splitlines()


@pytest.mark.parametrize("page", ["login", "signup", "password/reset"])
@pytest.mark.parametrize("url", ["//[", "http://[::1", "//a\u2100b/", "https://[x]/"])
def test_a_next_that_cannot_be_parsed_is_ignored(client, db, page, url):
    assert client.get(f"/accounts/{page}/", {"next": url}).status_code == 200


def test_signing_out_with_such_a_next_signs_out(client, db):
    client.force_login(account())
    assert client.post("/accounts/logout/", {"next": "//["}).url == "/"
    assert "_auth_user_id" not in client.session


@pytest.mark.parametrize(("charset", "status"), [("latin-1", 200), ("utf-7", 400), ("hex", 400)])
def test_a_multipart_form_is_read_in_a_usual_charset_and_refused_in_another(db, charset, status):
    body = b'--b\r\nContent-Disposition: form-data; name="login"\r\n\r\nZo\xe9\r\n--b--\r\n'
    kind = f"multipart/form-data; boundary=b; charset={charset}"
    page = Visitor("nobody", None).send("POST", "/accounts/login/", body, kind)
    assert (page.status_code, "Zoé" in page.text) == (status, status == 200)


def test_an_accept_header_that_cannot_be_parsed_is_ignored(client, db):
    odd = client.post("/settings/", headers={"Accept": "a/b; x*=zz''%ff"})
    assert odd.status_code == Client().post("/settings/").status_code


def test_too_many_proxies_is_logged_and_play_goes_on(client, db, settings, caplog):
    settings.SPIDER_PROXIES = settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    assert client.get("/play/", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 200
    assert "SPIDER_PROXIES is too high" in caplog.text


def test_the_page_and_one_line_of_log_name_the_setting_that_a_host_is_missing_from(site):
    status, page, [line] = ask(site, "GET", "/", Host="attic.example:8000")
    assert status == 400
    assert all("attic.example" in text and "SPIDER_ALLOWED_HOSTS" in text for text in (page, line))
    assert "<b>" not in ask(site, "GET", "/", Host="<b>")[1]


def test_a_form_with_too_many_fields_is_one_line_of_log(site):
    status, _, lines = ask(site, "POST", "/settings/", "a&" * 2000, **{"Content-Type": FORM})
    assert (status, len(lines)) == (400, 1)


def test_the_log_says_what_to_change_when_a_proxy_drops_the_port(site):
    status, _, [line] = ask(site, "POST", "/settings/", Origin="https://127.0.0.1:8443")
    assert (status, "with its port" in line) == (403, True)
    logged = site.log.stat().st_size
    with pytest.raises(InvalidStatus):
        connect(site.socket_url("/ws/player/"), origin="https://127.0.0.1:8443", proxy=None).close()
    assert b"with its port" in site.log.read_bytes()[logged:]


@pytest.mark.parametrize("path", ["/settings/", "/static/site/icon.svg", "/readyz"])
def test_nothing_in_front_of_django_fails_on_an_odd_request(site, path):
    kinds = ["a/b; x*=zz''%ff", "a/b; x*=idna''%ff", "a/b; x*=; x*0=", "a/b; charset*=utf-8''%00"]
    ranges = ["bytes=-", "bytes=" + "9" * 5000 + "-", "bytes=0-0,-1", "\xff"]
    dates = ["x", "1 Jan 99999999999999999999 0:0 GMT", "0 0 0 0:0"]
    answers = [
        *(ask(site, method, path) for method in METHODS),
        *(ask(site, "GET", path + end) for end in ("%00", "%ff", "/../..", "?%ff=%", "a" * 5000)),
        *(ask(site, "GET", path, **headers) for headers in HEADERS),
        *(ask(site, "GET", path, Range=text) for text in ranges),
        *(ask(site, "GET", path, **{"If-Modified-Since": text}) for text in dates),
        *(ask(site, "POST", path, **{"Content-Type": kind}) for kind in kinds),
        *(ask(site, "POST", path, body, **{"Content-Type": kind}) for body, kind in BODIES),
    ]
    assert [lines for status, _, lines in answers if status >= 500 or len(lines) > 1] == []
