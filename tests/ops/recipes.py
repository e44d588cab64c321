"""Following docs/hosts/start.md on a pretend server, whose whole disk is one folder.

Each line of the page is run by the shell, unless the server has a method that imitates it. Those
start what the unit or the compose file says, as local processes. Spider and Caddy are real.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from tests.ops.browsing import Browser
from tests.support.live import installed
from tests.support.missing import missing
from tools.catalogues import ROOT
from tools.harness.processes import Service, free_port, wait_until
from tools.harness.proxy import caddy, local_authority
from tools.harness.site import answers_at

RECIPES = Path("deploy/one-machine")
# Keeps Caddy on loopback, and its authority out of the machine's own store.
_CADDY_OPTIONS = "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n"
_CADDY_OPTIONS += "default_bind 127.0.0.1\n}\n"


class Release(NamedTuple):
    """A version of Spider: a source tree, run on this interpreter and its libraries."""

    tree: Path = ROOT
    settings: str = "spider_site.settings"

    def install(self, program):
        program.parent.mkdir(parents=True, exist_ok=True)
        env = f"PYTHONPATH={shlex.quote(str(self.tree))} DJANGO_SETTINGS_MODULE={self.settings}"
        python = shlex.quote(sys.executable)
        program.write_text(f'#!/bin/sh\n{env} exec {python} -P -m spider_site "$@"\n')
        program.chmod(0o755)


def commands_under(heading):
    page = (ROOT / "docs/hosts/start.md").read_text()
    [block] = re.findall(rf"^### {heading}\n(?:(?!^#).)*?^```sh\n(.*?)^```", page, re.M | re.S)
    return block.splitlines()


def program(name, how):
    return shutil.which(name) or missing(f"`{name}` is needed: {how}")


class _Process(Service):
    def __init__(self, command, log, answers, **popen):
        super().__init__(command, log, **popen)
        self.answers = answers


class Server(ExitStack):
    """`clone` is the release that is checked out, and `upstream` the one that `git pull` brings.

    `settings` are added to those that the page has the host write.
    """

    HEADINGS = {}  # of the page, for each step

    def __init__(self, disk, clone=Release(), **settings):  # noqa: B008
        super().__init__()
        self.disk, self.clone, self.upstream = disk, clone, clone
        self.elsewhere, self.log = disk / "elsewhere", disk / "spider.log"
        self._port, self._domain = free_port(), f"localhost:{free_port()}"
        self.url = f"https://{self._domain}"
        self._folder, self._running = disk / "clone", {}
        self._places = {
            "your.domain": self._domain,
            "you@elsewhere:": f"{self.elsewhere}/",
            "8000": str(self._port),
        }
        self._env = {"PATH": os.environ["PATH"], "HOME": str(disk / "home"), **settings}
        self._env |= {name: os.environ[name] for name in os.environ if name.startswith("COVERAGE")}
        self.elsewhere.mkdir(parents=True)
        shutil.copytree(ROOT / RECIPES, self._folder / RECIPES, ignore=lambda *_: [".env"])
        program("rsync", "`apt install rsync`")
        self.callback(lambda: [self._stop(name) for name in list(self._running)])

    def follow(self, step, **blanks):
        """One of the `HEADINGS`. Returns what the commands printed."""
        self._places |= blanks
        return "".join(self.type(line) or "" for line in commands_under(self.HEADINGS[step]))

    def type(self, line):
        name, *arguments = shlex.split(line)
        if imitation := getattr(self, f"_do_{name.rpartition('/')[2]}", None):
            return imitation(*arguments)
        return self._run(["sh", "-ec", self._moved(line)])

    def browser(self):
        return Browser(self.url, local_authority(self.disk))

    def _moved(self, text):
        """With the server's paths, names and ports changed for this machine's."""
        pattern = "|".join(rf"(?<![\w/.]){re.escape(place)}" for place in self._places)
        pattern += "|" + re.escape("your.domain")  # which also stands between sed's slashes
        return re.sub(pattern, lambda found: self._places[found[0]], text)

    def _run(self, command, env=None, cwd=None):
        options = {"env": self._env | (env or {}), "cwd": cwd or self._folder, "timeout": 600}
        done = subprocess.run(command, capture_output=True, text=True, **options)
        assert done.returncode == 0, (command, done.stdout, done.stderr)
        return done.stdout

    def _start(self, name, *arguments, **popen):
        self._running[name] = process = _Process(*arguments, **popen)
        process.start()

    def _start_spider(self, command, env, cwd):
        popen = {"env": self._env | env, "cwd": cwd}
        self._start("spider", command, self.log, lambda: answers_at(self._port), **popen)

    def _start_caddy(self, caddyfile, env):
        config = self.disk / "Caddyfile.here"
        config.write_text(_CADDY_OPTIONS + self._moved(caddyfile.read_text()))
        homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self.disk))
        command = [installed(caddy), "run", "--config", config, "--adapter", "caddyfile"]
        self._start("caddy", command, self.disk / "caddy.log", self._has_tls, env=homes | env)

    def _has_tls(self):
        try:
            return bool(self.browser().get("/healthz"))
        except OSError:
            return False

    def _stop(self, name):
        if process := self._running.pop(name, None):
            children = psutil.Process(process.process.pid).children(recursive=True)
            process.stop()
            for child in children:  # such as a back-up under way. systemd and Docker do the same.
                with suppress(psutil.NoSuchProcess):
                    child.kill()

    def _follow_log(self):
        wait_until(lambda: "Ctrl+C" in self.log.read_text(), "the site's greeting")
        return self.log.read_text()

    def _do_cd(self, folder):
        self._folder /= folder

    def _do_git(self, *arguments):
        assert arguments == ("pull",)
        self.clone = self.upstream


class Systemd(Server):
    HEADINGS = {
        "start": "First start",
        "upgrade": "Upgrading",
        "go back": "Going back",
        "copy": "Copying back-ups",
        "restore": "Restoring",
    }

    def __init__(self, disk, *arguments, **settings):
        super().__init__(disk, *arguments, **settings)
        for folder in ("/etc/caddy", "/etc/systemd/system", "/usr/local/bin", "/opt", "/var/lib"):
            (disk / folder[1:]).mkdir(parents=True)
        self._places |= {top: f"{disk}{top}" for top in ("/etc/", "/opt/", "/usr/local/", "/var/")}
        self._env["PATH"] = f"{disk}/usr/local/bin{os.pathsep}{self._env['PATH']}"
        self._users = set()
        for name in ("spider.service", "spider-manage"):
            file = self._folder / RECIPES / name
            file.write_text(self._moved(file.read_text()))

    def manage(self, *arguments):
        return self.type(shlex.join(["spider-manage", *arguments]))

    def _unit(self):
        text = (self.disk / "etc/systemd/system/spider.service").read_text()
        return dict(re.findall(r"^(\w+)=(.*)", text, re.M))

    def _do_apt(self, *arguments):
        assert {"caddy", "python3-venv", "rsync"} <= set(arguments)

    def _do_useradd(self, *arguments):
        """Everything runs as the test's own user, so `runuser` only checks the name."""
        self._users.add(user := arguments[-1])
        runuser = self.disk / "usr/local/bin/runuser"
        runuser.write_text(f'#!/bin/sh\n[ "$*" != "${{*#--user {user} -- }}" ] && shift 3 && "$@"')
        runuser.chmod(0o755)

    def _do_python3(self, *arguments):
        assert arguments[:2] == ("-m", "venv")
        self._venv = Path(self._moved(arguments[2]))

    def _do_pip(self, *arguments):
        """The image's test runs the real one, so the two must agree."""
        assert f"pip {' '.join(arguments)}\n" in (ROOT / "Dockerfile").read_text()
        self.clone.install(self._venv / "bin/spider")

    def _do_journalctl(self, *arguments):
        assert arguments == ("--unit", "spider", "--follow")
        return self._follow_log()

    def _do_systemctl(self, *arguments):
        match arguments:
            case ("stop", "spider"):
                self._stop("spider")
            case ("enable", "--now", "spider") | ("start", "spider"):
                unit = self._unit()
                assert unit["User"] in self._users
                (self.disk / "var/lib" / unit["StateDirectory"]).mkdir(exist_ok=True)
                words = shlex.split(unit["Environment"])
                words += shlex.split(Path(unit["EnvironmentFile"]).read_text(), comments=True)
                env = dict(word.split("=", 1) for word in words)
                self._start_spider(shlex.split(unit["ExecStart"]), env, self.disk)
            case ("restart", "caddy"):
                self._start_caddy(self.disk / "etc/caddy/Caddyfile", {})
            case _:
                raise NotImplementedError(arguments)


class Docker(Server):
    HEADINGS = {
        "start": "First start in Docker",
        "upgrade": "Upgrading in Docker",
        "go back": "Going back in Docker",
        "copy": "Copying back-ups from Docker",
    }

    def __init__(self, disk, *arguments, **settings):
        super().__init__(disk, *arguments, **settings)
        self._images, self._volume = {}, disk / "volume"
        self._volume.mkdir()
        self._places |= {"/data": str(self._volume), "spider:8000": f"127.0.0.1:{self._port}"}
        self._places["0.0.0.0"] = "127.0.0.1"
        dockerfile = self._moved((ROOT / "Dockerfile").read_text())
        self._command = json.loads(re.search(r"^CMD (.*)", dockerfile, re.M)[1])
        self._workdir = re.findall(r"^WORKDIR (.*)", dockerfile, re.M)[-1]
        self._image_env = dict(re.findall(r"(SPIDER_\w+)=(\S+)", dockerfile))

    def manage(self, *arguments):
        return self._do_docker("compose", "exec", "spider", "spider", "manage", *arguments)

    def services(self):
        compose = program("docker-compose", "version 2 or later")
        return json.loads(self._run([compose, "config", "--format", "json"]))["services"]

    def _container(self):
        """The environment of a new container, with its image's `spider` on the path."""
        service = self.services()["spider"]
        [volume] = service["volumes"]
        assert (volume["type"], self._moved(volume["target"])) == ("volume", self._workdir)
        self._images[service["image"]].install(self.disk / "container/spider")
        path = f"{self.disk / 'container'}{os.pathsep}{self._env['PATH']}"
        return self._image_env | service["environment"] | {"PATH": path}

    def _do_docker(self, *arguments):
        match arguments:
            case ("tag", image, name):
                self._images[name] = self._images[image]
            case ("compose", "up", "--detach", *build) if build in ([], ["--build"]):
                self._up(build)
            case ("compose", "stop", "spider"):
                self._stop("spider")
            case ("compose", "run", "--rm", "spider", *line) | ("compose", "exec", "spider", *line):
                return self._run(line, self._container(), self._workdir)
            case ("compose", "cp", source, target) if source.startswith("spider:"):
                self._run(["cp", "-R", self._moved(source.removeprefix("spider:")), target])
            case ("compose", "logs", "--follow", "spider"):
                return self._follow_log()
            case _:
                raise NotImplementedError(arguments)
        return None

    def _up(self, build):
        spider, proxy = map(self.services().get, ("spider", "proxy"))
        if build:
            assert Path(spider["build"]["context"]) == self.disk / "clone"
            self._images[spider["image"]] = self.clone
        self._stop("spider")
        command = [*self._command, "--port", str(self._port)]
        self._start_spider(command, self._container(), self._workdir)
        if "caddy" not in self._running:
            mounts = {volume["target"]: volume["source"] for volume in proxy["volumes"]}
            env = {name: self._moved(value) for name, value in proxy["environment"].items()}
            self._start_caddy(Path(mounts["/etc/caddy/Caddyfile"]), env)
