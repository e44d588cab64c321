import json
import logging
import re
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from spider_site.config import checks
from spider_site.config.connections import database_settings
from spider_site.config.environment import Environment
from spider_site.config.logs import JsonFormatter, logging_settings
from tests.ops.operating import TOKEN, documented_settings, metric, spider
from tests.support.live import LiveSite
from tools.catalogues import ROOT
from tools.harness.processes import free_port
from tools.harness.site import site_environment


def findings():
    return [found.id for found in (*checks.check_configuration(), *checks.check_deployment())]


@pytest.fixture
def configure(settings, monkeypatch, tmp_path):
    def configure(DATABASE_URL="", **values):  # noqa: N803
        monkeypatch.setitem(
            settings.DATABASES, "default", database_settings(DATABASE_URL, tmp_path)
        )
        for name, value in values.items():
            setattr(settings, name, value)

    return configure


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({}, []),
        ({"DATABASE_URL": "postgres:///spider", "REDIS_URL": "redis://cache"}, []),
        ({"SPIDER_HTTPS": True, "SPIDER_PROXIES": 1}, []),
        ({"DATABASE_URL": "sqlite://:memory:"}, ["spider.E001"]),
        ({"SPIDER_HTTPS": True}, ["spider.E004"]),
        ({"DEBUG": True, "SPIDER_PROXIES": 1}, ["spider.E005"]),
        ({"SPIDER_METRICS_TOKEN": "secret"}, ["spider.E006"]),
        ({"SPIDER_MESSAGE_RATE": 0}, ["spider.E007"]),
        ({"SPIDER_MESSAGE_RATE": float("nan")}, ["spider.E007"]),
        ({"DEFAULT_FROM_EMAIL": "Spider"}, ["spider.E008"]),
        ({"DEFAULT_FROM_EMAIL": "L’Araignée <a@example.org>"}, []),
        ({"EMAIL_HOST_PASSWORD": "secret"}, ["spider.W004"]),
        ({"ALLOWED_HOSTS": ["*"]}, ["spider.W002"]),
        (
            {"DATABASE_URL": "postgres:///spider", "SPIDER_SECRET_KEY": ""},
            ["spider.W001", "spider.W003"],
        ),
    ],
)
def test_system_checks_name_what_is_wrong(configure, values, expected):
    configure(**values)
    assert findings() == expected


@pytest.mark.parametrize(("kind", "text"), [("bool", "ture"), ("int", "ten"), ("float", "4o")])
def test_a_mistyped_variable_is_named_and_an_empty_one_is_unset(monkeypatch, kind, text):
    read = getattr(Environment(), kind)
    monkeypatch.setenv("SPIDER_THING", text)
    with pytest.raises(ImproperlyConfigured, match="SPIDER_THING"):
        read("SPIDER_THING", 1)
    monkeypatch.setenv("SPIDER_THING", "")
    assert read("SPIDER_THING", 1) == 1


@pytest.mark.parametrize(
    ("env", "complaint"),
    [
        ({"SPIDER_PROXIES": "one"}, "SPIDER_PROXIES cannot be 'one'"),
        ({"SPIDER_HTTPS": "true"}, "Set SPIDER_PROXIES=1"),
        ({"DATABASE_URL": "postgress://127.0.0.1/spider"}, "DATABASE_URL"),
        ({"DATABASE_URL": "postgres://127.0.0.1:{closed}/spider"}, "cannot use the database"),
        ({"DATABASE_URL": "postgres://ann:hunter/2@127.0.0.1/spider"}, "/ as %2F"),
        ({"SPIDER_DATA_DIR": __file__}, "SPIDER_DATA_DIR must be a folder"),
        ({"SPIDER_HTTPS": "1", "SPIDER_PROXY": "1"}, "Did you mean SPIDER_PROXIES?"),
    ],
)
def test_serve_refuses_a_bad_configuration_without_a_traceback(tmp_path, env, complaint):
    env = {name: value.format(closed=free_port()) for name, value in env.items()}
    done = spider(site_environment(tmp_path, env), "serve", "--port", "0")
    assert done.returncode == 2
    assert complaint in done.stderr
    assert "Traceback" not in done.stderr


def test_manage_refuses_in_one_line_too(tmp_path):
    env = site_environment(tmp_path, {"EMAIL_URL": "smtp://ann:hunter#2@127.0.0.1"})
    done = spider(env, "manage", "backup", tmp_path / "copy")
    [line] = done.stderr.splitlines()
    assert (done.returncode, line.startswith("spider: EMAIL_URL")) == (2, True)


def test_a_read_only_database_is_not_ready_and_is_refused_at_start(new_site):
    site = new_site()
    assert site.get("/readyz")[0] == 200
    if url := site.env.get("DATABASE_URL"):
        url += f"{'&' if '?' in url else '?'}options=-c%20default_transaction_read_only%3Don"
    else:  # since permissions do not stop root
        url = f"sqlite:///{site.data_dir}/spider.sqlite3?init_command=PRAGMA%20query_only%3D1"
    env = site.env | {"DATABASE_URL": url}
    done = spider(env, "serve", "--port", "0")
    assert done.returncode == 2
    assert re.search("cannot use the database: .*read-?only", done.stderr)
    unchecked = [sys.executable, "-m", "daphne", "spider_site.asgi:application"]
    with LiveSite(site.data_dir, env, unchecked) as other:
        assert other.get("/readyz")[0] == 503


def test_every_variable_is_documented():
    source = (ROOT / "spider_site/settings.py").read_text()
    variables = set(re.findall(r'env\.\w+\(\s*"([A-Z_]+)"', source))
    assert "DATABASE_URL" in variables
    assert variables == documented_settings()


def test_a_json_log_keeps_a_record_on_one_line():
    fault = ValueError('two\n"lines"')
    record = logging.makeLogRecord(
        {"msg": "%s", "args": (fault,), "exc_info": (ValueError, fault, None)}
    )
    [line] = JsonFormatter().format(record).splitlines()
    assert json.loads(line)["message"] == str(fault)
    assert "ValueError" in json.loads(line)["traceback"]
    with pytest.raises(ImproperlyConfigured, match="SPIDER_LOG_FORMAT"):
        logging_settings("xml", "info")


def test_with_no_settings_probes_answer_any_host_and_metrics_are_off(site):
    assert site.get("/readyz", Host="10.0.0.7:8000") == (200, "ready\n")
    assert site.get("/metrics", Authorization="Bearer ")[0] == 404


def test_metrics_need_the_token_and_neither_they_nor_logs_hold_a_path(new_site):
    site = new_site(SPIDER_METRICS_TOKEN=TOKEN, SPIDER_LOG_LEVEL="info", SPIDER_LOG_FORMAT="json")
    for claim in ("", TOKEN, f"Bearer {TOKEN}x", "Bearer é"):
        assert site.get("/metrics", Authorization=claim)[0] == 403
    assert site.get("/games/PrivateGame1/")[0] == 404
    [line] = [one for one in map(json.loads, site.log.read_text().splitlines()) if "route" in one]
    assert (line["method"], line["status"]) == ("GET", 404)
    assert "PrivateGame1" not in site.log.read_text()
    assert metric(site, "spider_request_seconds_count", route=line["route"], status="404") == 1
