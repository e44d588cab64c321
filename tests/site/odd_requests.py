"""What no browser of ours would send, and the means to send it to a page without harm."""

from contextlib import contextmanager
from html.parser import HTMLParser
from io import BytesIO
from unittest.mock import patch
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.core.cache import cache
from django.core.handlers.base import BaseHandler
from django.db import transaction
from django.http import QueryDict
from django.test import Client

from tools.harness.sessions import open_session

FORM = "application/x-www-form-urlencoded"
TOKEN = "t" * 32

METHODS = ["HEAD", "OPTIONS", "PUT", "PATCH", "DELETE", "TRACE", "BREW"]
# Each gets past some check and breaks what is behind it: a database, `int`, a URL parser.
WORST_VALUES = ["a\0b", "9" * 30, "²", "//["]
OTHER_VALUES = [
    *("", " ", "-1", "0", "1.5", "nan", "9" * 5000, "é" * 300, "a\r\nb", "%s{0}<'\"\\", "😀"),
    *(str(2**31), str(2**63 - 1), str(2**63), str(-(2**63) - 1)),
    *("0001-01-01", "9999-12-31", "2025-02-30", "//a\u2100b/", "http://[::1", "/" + "é" * 3000),
]
HEADERS = [
    {
        "Accept": "a/b; x*=zz''%ff",
        "Accept-Language": "\xff;q=x,,*;q=1e999",
        "Accept-Encoding": "\xff;q=",
        "Referer": "//[",
        "User-Agent": "\xff(" * 1000,
        "If-Modified-Since": "Mon, 99 Foo 99999 99:99:99 GMT",
        "If-None-Match": '"\xff',
        "Range": "bytes=9-1,x",
        "X-Forwarded-For": "\xff,",
        "X-Requested-With": "XMLHttpRequest",
    },
    {"Accept": "a/b; x*=idna''%ff; x*1*=;q=nan, /, ;", "Origin": "http://["},
    {"Cookie": 'sessionid="aaaaaaaa\\000"; csrftoken=\xff; messages=:; django_language=../\xff; ='},
    {"Host": "["},
]


def _multipart(name, value):
    return b"--b\r\nContent-Disposition: form-data; %s\r\n\r\n%s\r\n--b--\r\n" % (name, value)


_PARTS = "multipart/form-data; boundary=b"
BODIES = [
    (b'{"suits": [', "application/json"),
    (b"\xff=%ff&&=%", FORM),
    (b"a&" * 2000, FORM),
    (b"a=b", f"{FORM}; charset=latin-1"),
    (b"--", "multipart/form-data"),
    (_multipart(b"name*=zz''%ff; filename*=idna''%ff", b"a"), _PARTS),
    (_multipart(b"name*=; name*0=", b"a"), _PARTS),
    (_multipart(b'name="seed"; filename="\0/.."', b"\xff"), _PARTS),
    (_multipart(b'name="login"', b"+2AA-"), f"{_PARTS}; charset=utf-7"),
]


class Visitor:
    """Whatever one of its requests changes is undone, so the next meets the same site."""

    def __init__(self, name, player):
        self.name, self.faults = name, []
        self._cookie = f"csrftoken={TOKEN}; sessionid={open_session(player) if player else ''}"
        self._client = Client(enforce_csrf_checks=True, raise_request_exception=False)

    def send(self, method, path, body=b"", content_type=FORM, headers=None):
        cache.clear()  # of its throttles
        sent = {"Cookie": self._cookie, "X-CSRFToken": TOKEN} | (headers or {})
        # Given whole, since the client would encode it again by the charset that it declares.
        content = {"CONTENT_TYPE": content_type, "CONTENT_LENGTH": str(len(body))}
        content["wsgi.input"] = BytesIO(body)
        with transaction.atomic():
            response = self._client.generic(method, path, headers=sent, **content)
            transaction.set_rollback(True)
        if response.status_code >= 500:
            cause = response.exc_info and response.exc_info[1]
            asked = f"{method} {path[:150]} {body[:150]} {content_type} {list(headers or ())[:1]}"
            self.faults.append(f"{self.name}: {asked}: {cause!r:.200}")
        return response

    def submit(self, method, path, fields):
        if method == "GET":
            return self.send("GET", f"{path}?{urlencode(fields)}")
        return self.send("POST", path, urlencode(fields).encode())


@contextmanager
def names_read():
    """The names that are looked up in a query or a form, whether or not a page offers them.

    First those that middleware looks up, then those that the view does.
    """
    by_middleware, names = set(), set()
    wrap_view = BaseHandler.make_view_atomic  # Django's last step before it calls a view

    def reaching_view(handler, view):
        by_middleware.update(names)
        names.clear()
        return wrap_view(handler, view)

    def noting(method):
        return lambda query, name, *rest: names.add(name) or method(query, name, *rest)

    lookups = ("__getitem__", "__contains__", "getlist")
    with (
        patch.multiple(QueryDict, **{one: noting(getattr(QueryDict, one)) for one in lookups}),
        patch.object(BaseHandler, "make_view_atomic", reaching_view),
    ):
        yield by_middleware, names


class Offers(HTMLParser):
    """A page's forms and links with a query, each as its method, path and values."""

    def __init__(self, path, html):
        super().__init__()
        self._path, self._fields, self._select, self.found = path, {}, None, []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        target = urlsplit(given.get("action") or given.get("href") or "")
        if tag == "form":
            self._fields = {}
            method = given.get("method", "get").upper()
            if method != "DIALOG":
                self.found.append((method, target.path or self._path, self._fields))
        elif tag == "a" and target.query:
            self.found.append(("GET", target.path or self._path, dict(parse_qsl(target.query))))
        elif tag == "select":
            self._select = given.get("name")
        elif tag in ("option", "input", "textarea", "button"):
            name = self._select if tag == "option" else given.get("name")
            if name and (not self._fields.get(name) or given.keys() & {"checked", "selected"}):
                self._fields[name] = given.get("value") or ""
