"""A real `stagedoor` process."""

import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx2

STAGEDOOR = str(Path(sys.executable).with_name("stagedoor"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(probe, seconds=60):
    """The first true value that `probe` gives."""
    deadline = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.05)
    return value


def environment(home, **variables):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("STAGEDOOR_") or k == "STAGEDOOR_CACHE"}
    return inherited | {"STAGEDOOR_HOME": str(home)} | {name: value for name, value in variables.items() if value}


class Server:
    """`command` is `serve`, `demo` or `worker`. It keeps its port and its log when it is started again."""

    def __init__(self, folder, command="serve", **variables):
        self.home, self._log = folder / "home", folder / f"{command}-{secrets.token_hex(3)}.log"
        self.port, self.key = free_port(), variables.pop("STAGEDOOR_API_KEY", secrets.token_urlsafe(24))
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = environment(self.home, STAGEDOOR_API_KEY=self.key, **variables)
        self.http = httpx2.Client(
            base_url=f"{self.url}/api/v1", headers={"Authorization": f"Bearer {self.key}"}, timeout=120
        )
        self._command = command
        self.process = None

    @property
    def output(self):
        return self._log.read_text()

    def start(self):
        command = [STAGEDOOR, self._command, *(() if self._command == "worker" else ("--port", str(self.port)))]
        with self._log.open("a") as log:
            self._log_start = log.tell()
            self.process = subprocess.Popen(
                command, env=self.environment, stdout=log, stderr=log, stdin=subprocess.DEVNULL
            )
        eventually(self._is_ready, seconds=400)
        return self

    def api(self, method, path, body=None):
        response = self.http.request(method, path, json=body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def kill(self, how=signal.SIGKILL):
        self.process.send_signal(how)
        return self.process.wait(60)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.http.close()
        self.kill()

    def _is_ready(self):
        assert self.process.poll() is None, self.output
        if self._command == "worker":
            return b"ready" in self._log.read_bytes()[self._log_start :]
        try:
            return self.http.get(f"{self.url}/healthz", timeout=2).is_success
        except httpx2.TransportError:
            return False
