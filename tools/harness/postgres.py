"""A throw-away PostgreSQL server, and PgBouncer to put in front of it."""

import os
import pwd
import secrets
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import psutil
import psycopg

from tools.catalogues import ROOT
from tools.harness.processes import NotInstalled, Service, free_port


def postgres_program(name: str) -> Path:
    """Debian keeps the server's programs off the PATH."""
    on_path = shutil.which("initdb")
    found = (
        [Path(on_path).resolve()] if on_path else Path("/usr/lib/postgresql").glob("*/bin/initdb")
    )
    if initdb := max(found, default=None):
        return initdb.with_name(name)
    raise NotInstalled("PostgreSQL was not found: `apt install postgresql`, or put initdb on PATH")


class Postgres(Service):
    """Keyword arguments are server settings. The data is deleted on leaving the `with` block."""

    stop_signal = signal.SIGINT  # does not wait for clients to leave

    def __init__(self, **settings: str) -> None:
        initdb = postgres_program("initdb")
        self._folder = Path(tempfile.mkdtemp(prefix="spider-postgres-"))
        self._password = secrets.token_hex(16)
        self.port = free_port()
        data, password_file = self._folder / "data", self._folder / "password"
        password_file.write_text(self._password)
        popen = {"cwd": self._folder, **_unprivileged(self._folder, password_file)}
        options = ["--username=spider", "--auth=password", "--encoding=UTF8", "--locale=C.UTF-8"]
        subprocess.run(
            [initdb, *options, f"--pwfile={password_file}", "--no-sync", data],
            check=True,
            stdout=subprocess.DEVNULL,
            **popen,
        )
        settings |= {"listen_addresses": "127.0.0.1", "unix_socket_directories": ""}
        flags = [f"--{name}={value}" for name, value in settings.items()]
        command = [
            str(postgres_program("postgres")),
            "-D",
            str(data),
            f"--port={self.port}",
            *flags,
        ]
        super().__init__(command, self._folder / "log", **popen)

    def __exit__(self, *_: object) -> None:
        self.stop()
        shutil.rmtree(self._folder)

    def url(self, database: str = "postgres") -> str:
        return f"postgres://spider:{self._password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, like: str = "template1") -> str:
        """The URL of an empty database, or of a copy of the one whose name or URL is `like`."""
        name = f"spider_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {like.rpartition('/')[2]}")
        return self.url(name)

    def kill(self) -> None:
        """As in a crash: every backend dies at once, and the next start must replay the log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def limit_files_to(self, size: int) -> None:
        """Until the next start, a write past that many bytes fails, as on a full disk."""
        server = psutil.Process(self.process.pid)
        for process in (server, *server.children()):
            # As the server's own user, who may lower its limits. A child may have ended meanwhile.
            command = ["prlimit", f"--pid={process.pid}", f"--fsize={size}"]
            subprocess.run(command, check=process is server, **_unprivileged())

    def connections(self) -> int:
        """How many clients the site's databases have, leaving out any named "load"."""
        query = (
            "SELECT FROM pg_stat_activity WHERE backend_type = 'client backend'"
            " AND datname ^@ 'spider_' AND application_name <> 'load'"
        )
        with psycopg.connect(self.url()) as connection:
            return connection.execute(query).rowcount

    def answers(self) -> bool:
        return _connects(self.url())


class PgBouncer(Service):
    """With the committed settings, and any others given as keyword arguments."""

    def __init__(self, postgres: Postgres, **settings: str) -> None:
        program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
        if program is None:
            raise NotInstalled("PgBouncer was not found: `apt install pgbouncer`")
        self._postgres, self.port = postgres, free_port()
        folder = Path(tempfile.mkdtemp(dir=postgres._folder))
        (folder / "users").write_text(f'"spider" "{postgres._password}"\n')
        settings |= {"listen_addr": "127.0.0.1", "listen_port": str(self.port)}
        settings |= {"unix_socket_dir": "", "auth_type": "md5", "auth_file": "users"}
        lines = [
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}",
            (ROOT / "deploy" / "pgbouncer.ini").read_text(),
            *(f"{name} = {value}\n" for name, value in settings.items()),
        ]
        (folder / "pgbouncer.ini").write_text("\n".join(lines))
        popen = {"cwd": folder, **_unprivileged(folder, *folder.iterdir())}
        super().__init__([program, "pgbouncer.ini"], folder / "log", **popen)

    def before(self, url: str) -> str:
        """The same database, reached through PgBouncer."""
        return url.replace(f":{self._postgres.port}/", f":{self.port}/")

    def answers(self) -> bool:
        return _connects(self.before(self._postgres.url()))


def _connects(url: str) -> bool:
    try:
        psycopg.connect(url, connect_timeout=10).close()
    except psycopg.OperationalError:
        return False
    return True


def _unprivileged(*paths: Path) -> dict[str, Any]:
    """These servers refuse to run as root, so root hands the files and the process to nobody."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    for path in paths:
        os.chown(path, nobody.pw_uid, nobody.pw_gid)
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
