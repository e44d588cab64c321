"""A server process on a free loopback port, which can be killed and started again."""

import signal
import socket
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil

Value = TypeVar("Value")


class NotInstalled(Exception):
    """Its message says how to get the program."""


def free_port() -> int:
    """A server may take seconds to listen on it, so the port is left in TIME_WAIT.

    For a minute, Linux then gives it only to a program that asks for it, with SO_REUSEADDR.
    """
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        with socket.create_connection(address):
            listener.accept()[0].close()
        return int(address[1])


def wait_until(
    condition: Callable[[], Value | None], what: str, seconds: float = 60, every: float = 0.02
) -> Value:
    """Poll for something that gives no signal of its own."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(every)
    return value


class Service:
    stop_signal = signal.SIGTERM

    def __init__(self, command: Sequence[str | Path], log: Path, **popen: Any) -> None:
        self.log = log
        self._command, self._popen = command, popen

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def answers(self) -> bool:
        raise NotImplementedError

    def start(self) -> None:
        self.launch()
        self.wait_until_up()

    def launch(self) -> None:
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(self._command, stdout=log, stderr=log, **self._popen)

    def wait_until_up(self) -> None:
        try:
            wait_until(self._is_up, f"{type(self).__name__} to answer", 120)
        except BaseException:
            self.kill()
            raise

    def stop(self) -> None:
        self.process.send_signal(self.stop_signal)
        try:
            self.process.wait(30)
        finally:
            self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def cpu_seconds(self) -> float:
        """Of the process and all its children, living or dead."""
        root = psutil.Process(self.process.pid)
        total = 0.0
        for process in (root, *root.children(recursive=True)):
            try:
                total += sum(process.cpu_times()[:4])
            except psutil.NoSuchProcess:
                continue
        return total

    def resident_kib(self) -> int:
        return int(psutil.Process(self.process.pid).memory_info().rss) // 1024

    def _is_up(self) -> bool:
        if self.process.poll() is not None:
            raise RuntimeError(f"{type(self).__name__} exited:\n{self.log.read_text()}")
        return self.answers()
