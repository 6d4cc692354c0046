"""A real `stagedoor serve`, killed at the worst moments."""

import signal
import subprocess
import threading
import time
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.model_server import DEFAULT_ANSWERS
from tests.support.server import STAGEDOOR, Server, environment, eventually
from tests.support.stage import MAYA, scripted_creator

PARTS = ["Well done on the run.", "Drink some water.", "How do the legs feel?"]


@pytest.mark.both_databases
def test_a_follow_up_a_running_job_and_a_half_sent_reply_all_survive_a_kill(tmp_path, database_url, models, receiver):
    killed, tries = threading.Event(), []

    def write(call):
        if "interrupted" in call.prompt and not killed.is_set():
            killed.wait(60)
        return {"messages": PARTS} if "flooded" in call.prompt else DEFAULT_ANSWERS["redaction"]

    def flood(message):
        if message["text"] == PARTS[1]:
            tries.append(time.time())
            return (429, {"Retry-After": "12"}) if len(tries) == 1 else None
        return None

    def replies(fan):
        return [m["text"] for m in receiver.accepted if (m["fan"], m["author"]) == (fan, "ai")]

    def say(fan):
        return server.api("POST", f"{MAYA}/fans/{fan}/messages", {"id": "1", "text": f"my run got {fan} Quillfeather"})

    models.script["redaction"], receiver.on_message = write, flood
    with Server(tmp_path, STAGEDOOR_DATABASE_URL=database_url) as server:
        server.api("PUT", MAYA, scripted_creator(models, receiver))
        say("flooded")
        say("interrupted")
        eventually(lambda: len(models.calls["redaction"]) == 2)
        eventually(lambda: any(part["error"] for part in server.api("GET", f"{MAYA}/fans/flooded/outbox")["items"]))
        server.api("PATCH", f"{MAYA}/fans/later", {})
        soon = (datetime.now(UTC) + timedelta(seconds=4)).isoformat()
        server.api("POST", f"{MAYA}/fans/later/follow-ups", {"at": soon, "instruction": "Say hello."})
        server.kill()
        killed.set()
        assert (replies("later"), replies("interrupted"), replies("flooded")) == ([], [], PARTS[:1])

        server.start()
        assert say("flooded")["repeated"]
        eventually(lambda: replies("later") and replies("interrupted") and len(replies("flooded")) == 3)
        assert server.kill(signal.SIGTERM) == 0

    assert (len(replies("later")), len(replies("interrupted")), replies("flooded")) == (1, 1, PARTS)
    assert tries[1] - tries[0] >= 12
    assert not any(secret in server.output for secret in ("Quillfeather", PARTS[0], server.key, "Traceback"))


def test_a_bad_default_model_stops_the_start_and_names_the_variable(tmp_path):
    variables = environment(tmp_path / "home", STAGEDOOR_MODEL="antropic:some-model", LC_ALL="C.UTF-8")
    result = subprocess.run(
        [STAGEDOOR, "serve", "--port", "0"], env=variables, capture_output=True, text=True, timeout=120
    )
    assert (result.returncode, result.stderr.startswith("STAGEDOOR_MODEL: ")) == (1, True)
    assert "anthropic" in result.stderr
    assert not (tmp_path / "home").exists()
