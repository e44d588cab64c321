"""A setting is understood as it was meant, or refused with the right spelling."""

import socket

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.http.request import validate_host

from spider_site.config.connections import channel_layers, database_settings
from spider_site.config.environment import Environment
from spider_site.config.host_names import allowed_hosts, outbound_hosts, site_url
from spider_site.config.mail import mail_settings

READERS = {
    "DATABASE_URL": lambda url: database_settings(url, None),
    "REDIS_URL": channel_layers,
    "EMAIL_URL": mail_settings,
    "SPIDER_ALLOWED_HOSTS": allowed_hosts,
    "SPIDER_OUTBOUND_HOSTS": outbound_hosts,
    "SPIDER_URL": site_url,
}


@pytest.mark.parametrize(
    ("listed", "hosts"),
    [
        ("https://Spider.example/", ["spider.example"]),
        ("spider.example.:8443", ["spider.example"]),
        ("a.example, b.example;c.example d,", ["a.example", "b.example", "c.example", "d"]),
        ("['a.example', \"b.example\"]", ["a.example", "b.example"]),
        ("*.a.example,.b.example,*", [".a.example", ".b.example", "*"]),
        ("araignée.example", ["xn--araigne-gya.example"]),
        ("2001:DB8:0::1,[::1],http://[::1]:8000", ["[2001:db8::1]", "[::1]", "[::1]"]),
    ],
)
def test_hosts_are_read_as_they_were_meant(listed, hosts):
    assert allowed_hosts(listed) == hosts


@pytest.mark.parametrize("own_name", ["Attic", "Attic.local"])
def test_the_machine_answers_to_its_usual_names_at_home(monkeypatch, own_name):
    monkeypatch.setattr(socket, "gethostname", lambda: own_name)
    hosts = allowed_hosts("")
    for name in ("attic", "attic.local", "attic.lan", "attic.home.arpa", "attic.fritz.box"):
        assert validate_host(name, hosts)
    assert not validate_host("attic.example", hosts)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("SPIDER_ALLOWED_HOSTS", text) for text in ("10.0.0.0/8", "10.0.*", "a.b/spider", "a_b")),
        *(("SPIDER_OUTBOUND_HOSTS", text) for text in ("10.0.0.0/8", "a.example,*")),
        *(("SPIDER_URL", text) for text in ("spider.example", "https://a.example/spider/")),
        *(("DATABASE_URL", text) for text in ("mysql://h/a", "postgres://h", "sqlite://a.db")),
        *(("REDIS_URL", text) for text in ("cache:6379", "redis://h:x", "redis://h?sll=1")),
        *(("EMAIL_URL", text) for text in ("mail.example:587", "smtp://", "smtp://h?tls=1")),
    ],
)
def test_what_cannot_work_is_refused_with_an_example(name, text):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} .*(must look like|as in) "):
        READERS[name](text)


@pytest.mark.parametrize(
    "password", ["hunter/2", "77/hunter", "hunter?2", "a@hunter/2", "7?hunter"]
)
@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("DATABASE_URL", "postgres://ann:{}@db.example:5432/spider"),
        ("REDIS_URL", "redis://:{}@cache.example"),
        ("EMAIL_URL", "smtp+tls://ann:{}@mail.example:587"),
    ],
)
def test_a_password_that_needs_escaping_is_never_shown(name, url, password):
    with pytest.raises(ImproperlyConfigured, match=f"^{name} .* escape") as refusal:
        READERS[name](url.format(password))
    assert "hunter" not in str(refusal.value)
    assert refusal.value.__context__ is None


@pytest.mark.parametrize("url", ["redis://:77#a@cache.example", "smtp://ann:77#a@mail.example"])
def test_nor_is_one_cut_short_at_a_hash(url):
    with pytest.raises(ImproperlyConfigured, match="# as %23"):
        (channel_layers if url.startswith("redis") else mail_settings)(url)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres://ann:a%2Fb@db.example/spider", {"PASSWORD": "a/b"}),
        ("postgres://ann:a#b@c@db.example/spider", {"PASSWORD": "a#b@c", "HOST": "db.example"}),
        ("postgres://db.example/spider?user=ann@db", {"NAME": "spider"}),
        ("sqlite:////home/ann@work/spider.db", {"NAME": "/home/ann@work/spider.db"}),
    ],
)
def test_a_database_url_that_is_clear_is_accepted(url, expected):
    assert database_settings(url, None).items() >= expected.items()


@pytest.mark.parametrize(
    ("url", "port", "implicit"),
    [
        ("smtps://ann@example.org:pw@mail.example:465", 465, True),
        ("smtps://mail.example", 465, True),
        ("smtp://mail.example:465", 465, True),
        ("smtp+ssl://mail.example:2465", 2465, True),
        ("smtps://mail.example:587", 587, False),
        ("smtp+tls://mail.example:587?timeout=5", 587, False),
    ],
)
def test_mail_uses_the_kind_of_tls_that_its_port_expects(url, port, implicit):
    mail = mail_settings(url)
    kinds = [mail.get(kind, False) for kind in ("EMAIL_USE_SSL", "EMAIL_USE_TLS")]
    assert (mail["EMAIL_PORT"], kinds) == (port, [implicit, not implicit])


@pytest.mark.parametrize("text", ["True\r", ' "on" ', "'1'"])
def test_quotes_and_line_endings_are_dropped_but_not_from_a_key(monkeypatch, text):
    monkeypatch.setenv("SPIDER_THING", text)
    assert Environment().bool("SPIDER_THING", False) is True
    assert Environment().verbatim("SPIDER_THING") == text


def test_a_misspelt_variable_is_matched_with_the_real_one(monkeypatch):
    env = Environment()
    for name in ("SPIDER_ALLOWED_HOSTS", "DATABASE_URL", "SPIDER_HTTPS"):
        env.str(name, "")
    for name in ("SPIDER_ALLOWED_HOST", "SPIDER_DATABASE_URL", "SPIDER_HTTPS_PORT", "SPIDER_HTTPS"):
        monkeypatch.setenv(name, "1")
    assert env.misspellings() == {
        "SPIDER_ALLOWED_HOST": "SPIDER_ALLOWED_HOSTS",
        "SPIDER_DATABASE_URL": "DATABASE_URL",
    }
