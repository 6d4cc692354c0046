"""Real `stagedoor` processes that start sooner: each is forked from one that has done the imports and nothing else."""

import multiprocessing
import os
import sys

from tests.support.server import Server, eventually

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["stagedoor.cli.main", "stagedoor.cli.services", "stagedoor.web.app", __name__])


def _run(arguments, environment, log):
    from stagedoor.cli.main import main

    os.environ.clear()
    os.environ.update(environment)
    with log.open("a") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    sys.argv = ["stagedoor", *arguments]
    main()


class _Process:
    """The part of `subprocess.Popen` that `Server` uses."""

    def __init__(self, *arguments):
        self._process = _FORKS.Process(target=_run, args=arguments, daemon=True)
        self._process.start()

    def poll(self):
        return self._process.exitcode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self._process.pid, number)

    def wait(self, seconds):
        self._process.join(seconds)
        return self.poll()


class ForkedServer(Server):
    def start(self):
        port = () if self._command == "worker" else ("--port", str(self.port))
        self._log.touch()
        self._log_start = self._log.stat().st_size
        self.process = _Process([self._command, *port], self.environment, self._log)
        eventually(self._is_ready, seconds=400)
        return self
