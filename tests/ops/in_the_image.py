"""The Dockerfile's image, named `spider`. Only `scripts/image` runs this, once it has built it."""

import json
import subprocess
from contextlib import ExitStack, closing, contextmanager

import psutil

from tests.ops.browsing import Browser
from tools.harness.processes import Service, free_port
from tools.harness.site import answers_at

USER = 10001


def buildah(*arguments):
    return subprocess.check_output(["buildah", *arguments], text=True).strip()


class Container(Service):
    """It shares this machine's network, so the image's own command is given a loopback port."""

    def __init__(self, volume, port):
        self.name, self._port = buildah("from", "--pull-never", "spider"), port
        if not volume.exists():  # Docker starts a volume as a copy of the image's folder
            subprocess.run(["cp", "-a", f"{buildah('mount', self.name)}/data", volume], check=True)
        config = json.loads(buildah("inspect", self.name))["OCIv1"]["config"]
        command = [*config["Cmd"], "--host", "127.0.0.1", "--port", str(port)]
        run = ["buildah", "run", "--volume", f"{volume}:/data", self.name, "--", *command]
        super().__init__(run, volume.with_name("container.log"), stdin=subprocess.DEVNULL)

    def answers(self):
        return answers_at(self._port)

    def server(self):
        family = psutil.Process(self.process.pid).children(recursive=True)
        return next(process for process in family if process.name() == "spider")

    def stop(self):
        """As Docker does. buildah would not pass the signal on."""
        try:
            self.server().terminate()
            assert self.process.wait(120) == 0
        finally:
            self.kill()
            print(self.log.read_text())


@contextmanager
def joined(racers, room):
    with ExitStack() as stack:
        yield [stack.enter_context(closing(racer.socket(f"/ws{room}"))) for racer in racers]


def test_a_race_goes_on_in_a_new_container_on_the_same_volume(tmp_path):
    volume, port = tmp_path / "volume", free_port()
    host, guest = racers = [Browser(f"http://127.0.0.1:{port}") for _ in range(2)]

    with Container(volume, port) as container:
        assert set(container.server().uids()) == {USER}
        assert "/static/built/" in host.get("/races/")[1]
        room, _ = host.post("/races/", suits=1, minutes=60)
        guest.get(room)
        guest.post(f"{room}join/")
        with joined(racers, room) as sockets:
            assert host.job(f"{room}bots/", level="easy")["status"] == "done"
            sockets[1].send("ready", ready=True)
            sockets[0].expect("room", lambda now: sum(one["ready"] for one in now["seats"]) == 2)
            sockets[0].send("start")
            games = [one.expect("you", lambda you: you["game"])["game"] for one in sockets]
            with closing(host.table(games[0])) as first, closing(guest.table(games[1])) as second:
                for table in (first, second):
                    while not table.state["board"]:
                        table.receive()
                    before = table.play([["deal"]])["board"]

    with Container(volume, port) as container:
        for racer, game in zip(racers, games, strict=True):
            with closing(racer.table(game)) as table:
                assert (table.state["seq"], table.state["board"]) == (1, before)
                table.play([["deal"], ["stop"]])
        with joined([host], room) as [socket]:
            ended = socket.expect("room", lambda now: now["race"]["phase"] == "finished")
        assert len(ended["seats"]) == 3
        assert host.job(f"/games/{games[0]}/coach/")["coaching"]["decisions"]

    assert {path.stat().st_uid for path in volume.rglob("*")} == {USER}
    assert any(volume.rglob("*.nbc")), "the compiled code is kept for the next container"
    assert "Traceback" not in container.log.read_text()
