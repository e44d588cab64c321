"""docker-compose.yml: valid, and working when its commands are run as local processes."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path

import pytest
from websockets.sync.client import connect

from game.play.models import Deal, Game
from spider_site.config.host_names import allowed_hosts
from tests.ops.operating import TOKEN, documented_settings, metric, spider
from tests.support.live import LiveSite, installed
from tests.support.missing import missing
from tools.catalogues import ROOT
from tools.harness.postgres import Postgres
from tools.harness.processes import Service, wait_until
from tools.harness.proxy import CADDYFILE, Proxy, caddy, upstreams_at
from tools.harness.redis import Redis
from tools.harness.site import SPIDER, site_environment

pytestmark = pytest.mark.cluster


def compose_config(**env):
    program = shutil.which("docker-compose") or missing("`docker-compose` (2 or later) is needed")
    command = [program, "--env-file", "deploy/example.env", "config", "--format", "json"]
    env = {"PATH": os.environ["PATH"], **env}
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


@pytest.fixture(scope="module")
def services():
    done = compose_config(
        SPIDER_DOMAIN="localhost",
        SPIDER_SECRET_KEY=secrets.token_urlsafe(50),
        SPIDER_METRICS_TOKEN=TOKEN,
        POSTGRES_PASSWORD="unused",
    )
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


def test_compose_refuses_to_start_without_secrets():
    done = compose_config()
    assert done.returncode
    assert "set it in .env" in done.stderr


def test_only_the_proxy_is_published_and_it_looks_up_the_replicas(services):
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    command = [installed(caddy), "adapt", "--config", CADDYFILE]
    adapted = subprocess.check_output(command, env=services["proxy"]["environment"], text=True)
    lookup = json.loads(re.search(r'"dynamic_upstreams":({.*?})', adapted)[1])
    assert services[lookup["name"]]["command"][-2:] == ["--port", lookup["port"]]


def test_each_setting_in_the_table_is_passed_on_or_is_said_to_be_fixed():
    manual = (ROOT / "docs/hosts/deploy.md").read_text()
    fixed = set(re.findall("[A-Z_]{4,}", re.search(r"compose fixes:([^.]*)", manual)[1]))
    given = {name: f"my-{name}" for name in documented_settings()}
    services = json.loads(compose_config(**given, POSTGRES_PASSWORD="a/b#c").stdout)["services"]
    for service in ("web", "worker", "migrate"):
        env = services[service]["environment"]
        assert {name for name in given if env.get(name) != given[name]} == fixed
        assert (env["PGPASSWORD"], "a/b" in env["DATABASE_URL"]) == ("a/b#c", False)
    example = (ROOT / "deploy/example.env").read_text()
    assert given.keys() - re.findall(r"^(\w+)=", example, re.M) == fixed


@pytest.mark.parametrize("between", [",", ", ", " "])
def test_the_proxy_and_the_site_both_take_two_domains(services, between):
    names = ["a.example", "b.example"]
    places = {
        "caddy run": f"{installed(caddy)} adapt",
        "/etc/caddy/Caddyfile": CADDYFILE,
        "$$": "$",
    }
    env = {"PATH": os.environ["PATH"], "SPIDER_DOMAIN": between.join(names)}
    adapted = subprocess.check_output(moved(services["proxy"]["command"], places), env=env)
    [server] = json.loads(adapted)["apps"]["http"]["servers"].values()
    assert server["routes"][0]["match"] == [{"host": names}]
    assert server["listen"] == ["[::]:443"]
    assert allowed_hosts(env["SPIDER_DOMAIN"]) == names


def test_the_proxy_alone_has_ipv6_and_every_log_is_rotated():
    secret = dict.fromkeys(("SPIDER_SECRET_KEY", "POSTGRES_PASSWORD"), "unused")
    config = json.loads(compose_config(**secret).stdout)
    [ipv6] = [name for name, network in config["networks"].items() if network.get("enable_ipv6")]
    services = config["services"]
    assert [name for name in services if ipv6 in services[name]["networks"]] == ["proxy"]
    assert all("max-size" in service["logging"]["options"] for service in services.values())


def moved(command, places):
    """A container's command, with its fixed paths and ports changed for this machine's."""
    for theirs, ours in places.items():
        command = [word.replace(theirs, str(ours)) for word in command]
    return command


def is_healthy(service, places):
    kind, *command = moved(service["healthcheck"]["test"], places)
    env = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(command, shell=kind == "CMD-SHELL", env=env, capture_output=True)
    return done.returncode == 0


def test_every_service_that_stays_up_has_a_health_check(services):
    assert [name for name in services if "healthcheck" not in services[name]] == ["migrate"]


def fetch(proxy, path, **headers):
    with closing(HTTPSConnection("localhost", proxy.port, context=proxy.trust())) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        response.read()
        return response


def status_of_upload(proxy, size):
    with closing(HTTPSConnection("localhost", proxy.port, context=proxy.trust())) as connection:
        connection.request("POST", "/accounts/login/", headers={"Content-Length": str(size)})
        return connection.getresponse().status


def deal_a_row(proxy, game, cookie):
    url = f"wss://localhost:{proxy.port}/ws/games/{game.public_id}/"
    options = {"origin": proxy.url, "additional_headers": {"Cookie": cookie}, "proxy": None}
    with connect(url, ssl=proxy.trust(), open_timeout=30, **options) as socket:
        base = json.loads(socket.recv(30))["state"]["seq"]
        socket.send(json.dumps({"type": "act", "id": f"a{base}", "base": base, "action": ["deal"]}))
        while (answer := json.loads(socket.recv(30)))["type"] == "update":
            pass
        return answer["seq"]


def test_the_topology_serves_a_game_over_tls_and_outlives_a_replica(
    services, tmp_path, django_db_blocker
):
    with django_db_blocker.unblock(), ExitStack() as stack:
        stores = {
            "DATABASE_URL": stack.enter_context(installed(Postgres)).new_database(),
            "REDIS_URL": stack.enter_context(installed(Redis, tmp_path)).url,
        }
        web = services["web"]["environment"] | stores
        env = site_environment(tmp_path, web)
        assert spider(env, *services["migrate"]["command"][1:]).returncode == 0
        assert spider(env, "manage", "check", "--deploy", "--fail-level=INFO").returncode == 0
        heartbeat = {"/tmp/worker-heartbeat": tmp_path / "heartbeat"}
        command = [*SPIDER, *moved(services["worker"]["command"][1:], heartbeat)]
        assert not is_healthy(services["worker"], heartbeat)
        worker = Service(command, tmp_path / "worker.log", env=env, cwd=ROOT)
        worker.launch()
        stack.callback(worker.kill)
        count = services["web"]["deploy"]["replicas"]
        replicas = [stack.enter_context(LiveSite(tmp_path, web)) for _ in range(count)]
        for replica in replicas:
            stack.enter_context(replica.in_use())
        upstreams = upstreams_at(one.port for one in replicas)
        proxy = stack.enter_context(installed(Proxy, tmp_path, upstreams))

        with closing(HTTPConnection("localhost", proxy.plain_port)) as plain:
            plain.request("GET", "/")
            assert plain.getresponse().getheader("Location").startswith("https://localhost")
        # A client's own claims do not get past the proxy, or this would be redirected.
        page = fetch(proxy, "/rules/", **{"X-Forwarded-Proto": "http"})
        assert page.status == 200
        assert "max-age=31536000" in page.getheader("Strict-Transport-Security")
        assert "default-src 'self'" in page.getheader("Content-Security-Policy")
        assert fetch(proxy, "/metrics", Authorization=f"Bearer {TOKEN}").status == 404

        assert [status_of_upload(proxy, size) for size in (0, 3_000_000, 10**9)] == [403, 413, 413]

        cookies = fetch(proxy, "/play/").headers.get_all("Set-Cookie")
        assert all("Secure" in cookie for cookie in cookies)
        [session] = [one.partition(";")[0] for one in cookies if one.startswith("sessionid")]
        game = Game.objects.get(bot="")
        assert [deal_a_row(proxy, game, session) for _ in replicas] == [1, 2]
        assert [metric(replica, "spider_actions_total") for replica in replicas] == [1, 1]
        first_port = {"8000": replicas[0].port}
        assert is_healthy(services["web"], first_port)
        replicas[0].stop()
        assert not is_healthy(services["web"], first_port)
        assert [deal_a_row(proxy, game, session) for _ in replicas] == [3, 4]

        wait_until(Deal.objects.exclude(grade="").exists, "the worker to grade a deal", 300)
        wait_until(lambda: is_healthy(services["worker"], heartbeat), "the worker's heartbeat")
        worker.kill()
        os.utime(tmp_path / "heartbeat", (0, 0))
        assert not is_healthy(services["worker"], heartbeat)
        lines = [json.loads(line) for one in replicas for line in one.log.read_text().splitlines()]
        assert ("/rules/", 200) in [(line.get("route"), line.get("status")) for line in lines]
