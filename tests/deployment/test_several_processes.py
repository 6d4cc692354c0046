"""Real processes on one PostgreSQL database."""

import asyncio
import shutil
import signal
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx2
import pytest

import stagedoor
from stagedoor.jobs.settings import Settings
from stagedoor.jobs.worker import open_runtime
from tests.deployment.forked import ForkedServer
from tests.support.model_server import DEFAULT_ANSWERS
from tests.support.server import Server, eventually
from tests.support.stage import MAYA, scripted_creator

HELLO = {"id": "1", "text": "Hello there"}
PATIENCE = 240


class SlowWriter:
    """Holds every call until it is released."""

    def __init__(self):
        self.released = threading.Event()

    def __call__(self, _call):
        self.released.wait(2 * PATIENCE)
        return DEFAULT_ANSWERS["redaction"]


@pytest.fixture
def writer(models):
    models.script["redaction"] = writer = SlowWriter()
    yield writer
    writer.released.set()


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def server(tmp_path, url, models, receiver):
    with ForkedServer(tmp_path, STAGEDOOR_DATABASE_URL=url) as server:
        server.api("PUT", MAYA, scripted_creator(models, receiver))
        yield server


def start_a_job(server, models):
    server.api("POST", f"{MAYA}/fans/sam/messages", HELLO)
    eventually(lambda: models.calls["redaction"], PATIENCE)


def answered(receiver):
    return sorted(part["fan"] for part in {p["id"]: p for p in receiver.accepted}.values() if part["author"] == "ai")


def test_the_jobs_of_a_process_that_is_gone_for_good_are_taken_over(server, url, tmp_path, models, receiver, writer):
    start_a_job(server, models)
    with ForkedServer(tmp_path, "worker", STAGEDOOR_DATABASE_URL=url) as worker:
        assert "stagedoor_workers 2.0" in server.http.get(f"{server.url}/metrics").text
        server.kill()
        writer.released.set()
        assert eventually(lambda: answered(receiver), PATIENCE) == ["sam"]
        assert "Taking over" in worker.output


async def test_a_change_in_one_process_wakes_a_watcher_in_another(server, url):
    runtime, _ = open_runtime(Settings(server.home, url))
    hearing = asyncio.create_task(runtime.changes.hear_other_processes(runtime.database.url))
    creator = await runtime.read(lambda tx: tx.creator("maya"))
    try:
        with runtime.changes.watch(f"creator:{creator.pk}") as watch, runtime.changes.watch("fan:999") as unrelated:
            async with asyncio.timeout(PATIENCE):
                # The first changes may come before the listener has connected.
                while not await watch.wait(0.2):
                    await asyncio.to_thread(server.api, "PATCH", f"{MAYA}/fans/sam", {"name": "Sam"})
            assert not unrelated.changed.is_set()
    finally:
        hearing.cancel()
        await asyncio.wait([hearing])
        await runtime.close()


def test_one_creators_rush_on_a_stalled_model_does_not_hold_up_another(server, models, receiver, writer):
    crowd = [f"fan-{number:02}" for number in range(40)]
    models.script["quick"] = DEFAULT_ANSWERS["redaction"]
    capped = models.agents() | {"redaction": models.settings("redaction", max_concurrent_calls=4, timeout_seconds=600)}
    server.api("PUT", MAYA, scripted_creator(models, receiver, agents=capped))
    quick = models.agents() | {"redaction": models.settings("quick")}
    server.api("PUT", "/creators/noor", scripted_creator(models, receiver, agents=quick))
    for fan in crowd:
        server.api("POST", f"{MAYA}/fans/{fan}/messages", HELLO)
    eventually(lambda: len(models.calls["validation"]) == len(crowd), PATIENCE)

    server.api("POST", "/creators/noor/fans/sam/messages", HELLO)
    assert eventually(lambda: answered(receiver), PATIENCE) == ["sam"]
    assert len(models.calls["redaction"]) == 4
    writer.released.set()
    eventually(lambda: answered(receiver) == [*crowd, "sam"], PATIENCE)


def test_sigterm_lets_a_running_job_finish_and_loses_nothing(server, models, receiver, writer):
    start_a_job(server, models)
    server.process.send_signal(signal.SIGTERM)
    eventually(lambda: not _listens(server))
    writer.released.set()
    assert server.process.wait(60) == 0
    assert "Traceback" not in server.output
    server.start()
    assert eventually(lambda: answered(receiver), PATIENCE) == ["sam"]
    assert len(models.calls["redaction"]) == 1


def _listens(server):
    try:
        return server.http.get(f"{server.url}/healthz", timeout=1).is_success
    except httpx2.TransportError:
        return False


def test_pending_work_survives_an_upgrade(server, url, tmp_path, models, receiver, writer):
    start_a_job(server, models)
    soon = (datetime.now(UTC) + timedelta(seconds=8)).isoformat()
    server.api("PATCH", f"{MAYA}/fans/kim", {"name": "Kim"})
    server.api("POST", f"{MAYA}/fans/kim/follow-ups", {"at": soon, "instruction": "Ask", "thinking": False})
    assert server.kill(signal.SIGTERM) == 0
    assert "Traceback" not in server.output
    assert answered(receiver) == []
    writer.released.set()

    # DBOS would tell versions apart by the workflow's source, so that is what the next version changes.
    package = shutil.copytree(Path(stagedoor.__file__).parent, tmp_path / "next" / "stagedoor")
    queue, line = package / "jobs" / "durable_queue.py", "await handler(work, fan_pk)"
    assert line in queue.read_text()
    queue.write_text(queue.read_text().replace(line, f"print('The next version', flush=True); {line}"))
    with Server(tmp_path, STAGEDOOR_DATABASE_URL=url, PYTHONPATH=str(package.parent)) as upgraded:
        eventually(lambda: answered(receiver) == ["kim", "sam"], PATIENCE)
        assert "The next version" in upgraded.output
