import re
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from stagedoor.cli.main import app
from stagedoor.domain.creator import Creator
from stagedoor.jobs.settings import Settings
from stagedoor.operations.doctor import examine
from stagedoor.operations.doctor.models import prompt_characters
from stagedoor.operations.doctor.voice import check_voice
from tests.support.model_server import Content, HttpError, ToolCall
from tests.support.receiver import Receiver
from tests.support.telegram_server import TOKEN, FakeTelegram


def capable(call, context=1_000_000):
    """A model that does as it is asked, with the end of the prompt that fits its context."""
    if call.tool_results:
        return {"code": call.tool_results[0]}
    if "look_up_code" in call.tools:
        return ToolCall("look_up_code", {"locker": "blue"})
    found = dict(re.findall(r"The (first|second) ticket number is (\d+)", call.prompt[-context:]))
    return {"first": "unknown", "second": "unknown"} | found


async def report(settings, creator_id=None):
    findings = [finding async for finding in examine(settings, creator_id, voice=False)]
    return [(f.level, str(f.subject).rpartition(" · ")[2], str(f.message)) for f in findings]


def at_level(wanted, lines):
    return {subject: message for level, subject, message in lines if level == wanted}


async def on_one_model(stage, behaviour, **document):
    stage.models.script["one"] = behaviour
    await stage.creator(
        agents=dict.fromkeys(("intent", "thinking", "redaction"), stage.models.settings("one")), **document
    )
    return await report(stage.runtime.settings)


@pytest.mark.both_databases
async def test_a_sound_installation_passes_with_each_model_examined_once_and_nothing_sent(stage):
    lines = await on_one_model(
        stage, capable, fallback=stage.models.settings("one"), alerts={"urls": [stage.receiver.alert_url]}
    )
    assert at_level("failure", lines) == {}
    checked = {
        "Database and key",
        "Local models",
        "Structured output",
        "Tool calls",
        "Context size",
        "Webhook",
        "Alerts",
    }
    assert checked <= at_level("ok", lines).keys()
    assert at_level("ok", lines)["Connection and key"] == "Serves intent, thinking, redaction, fallback (maya)."
    assert stage.models.counts() == {"one": 5}
    assert stage.receiver.attempts == stage.receiver.alerts == []


@pytest.mark.parametrize(
    ("behaviour", "subject", "remedy"),
    [
        (HttpError(401), "Connection and key", "Check the API key"),
        (lambda call: capable(call, context=4_096 * 4), "Context size", "8192 tokens: OLLAMA_CONTEXT_LENGTH"),
        (Content("Sure, happy to help!"), "Structured output", "choose a stronger model"),
        (
            lambda call: HttpError(400, "no tools") if call.tools else capable(call),
            "Structured output",
            "output: native",
        ),
        (lambda call: {"code": "1"} if "look_up_code" in call.tools else capable(call), "Tool calls", "supports tools"),
    ],
)
async def test_what_a_model_cannot_do_is_named_with_its_remedy(stage, behaviour, subject, remedy):
    failures = at_level("failure", await on_one_model(stage, behaviour))
    assert list(failures) == [subject]
    assert remedy in failures[subject]


def test_a_longer_persona_needs_a_longer_context():
    short, long = (Creator(name="Maya", persona={"about": "a" * size}) for size in (1, 30_001))
    assert prompt_characters(long, "thinking") - prompt_characters(short, "thinking") == 30_000


async def test_broken_channels_and_missing_files_are_failures(stage):
    with Receiver() as stopped:
        webhook = stopped.settings
    async with FakeTelegram(stage.clock, token="1:another") as telegram:
        await stage.creator(
            agents={},
            channels={"webhook": webhook, "webchat": {}, "telegram": {"token": TOKEN, "api_url": telegram.url}},
            catalogue=[{"id": "plan", "kind": "paid", "description": "A plan", "price": 9, "file": "plan.pdf"}],
        )
        elsewhere = f"http://127.0.0.1:{stage.receiver.server_port}"
        lines = await report(replace(stage.runtime.settings, public_url=elsewhere), "maya")
    failures = at_level("failure", lines)
    assert list(failures) == ["Webhook", "Web chat", "Telegram", "Catalogue"]
    assert "plan.pdf" in failures["Catalogue"]
    assert {"Alerts", "Catalogue", "builtin", "Service"} <= at_level("warning", lines).keys()
    assert TOKEN not in str(lines)


async def test_a_voice_server_that_is_down_is_a_failure():
    with Receiver() as stopped:
        creator = Creator(name="Maya", voice={"base_url": stopped.settings["url"]})
    assert [finding.level for finding in await check_voice(creator)] == ["failure"]


async def test_a_lost_or_wrong_key_is_reported_and_no_new_one_is_made(stage):
    settings = stage.runtime.settings
    wrong = at_level("failure", await report(replace(settings, secret_key="k" * 40)))
    assert "another key" in wrong["Database and key"]
    (settings.home / "secret.key").unlink()
    assert "Put secret.key back" in at_level("failure", await report(settings))["Database and key"]
    assert not (settings.home / "secret.key").exists()


async def test_a_data_folder_that_is_a_file_is_a_failure(tmp_path):
    (tmp_path / "home").touch()
    assert "STAGEDOOR_HOME" in at_level("failure", await report(Settings(tmp_path / "home")))["Data folder"]


@pytest.mark.parametrize(("behaviour", "exit_code"), [(capable, 0), (HttpError(404), 1)])
def test_before_the_first_start_the_command_checks_the_default_model(tmp_path, models, behaviour, exit_code):
    models.script["one"] = behaviour
    environment = {
        "STAGEDOOR_HOME": str(tmp_path / "home"),
        "STAGEDOOR_MODEL": "one",
        "STAGEDOOR_MODEL_URL": models.url,
    }
    shown = CliRunner().invoke(app, ["doctor"], env=environment | {"LC_ALL": "fr_FR.UTF-8"}, catch_exceptions=False)
    assert shown.exit_code == exit_code
    assert f"Échecs : {exit_code}." in shown.stdout
    assert list(tmp_path.iterdir()) == []
