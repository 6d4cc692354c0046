import io

import pytest

from stagedoor.cli.chat_creator import find_creator
from stagedoor.cli.chat_session import talk
from stagedoor.domain.errors import InvalidInput, NotFound
from stagedoor.jobs.settings import Settings
from stagedoor.operations.files import upload_file
from tests.support.stage import MAYA
from tests.support.webchat import PLAN, open_chat


@pytest.fixture
def chat(monkeypatch, capsys):
    async def run(settings, creator, *lines):
        monkeypatch.setenv("COLUMNS", "300")
        monkeypatch.setenv("LC_ALL", "C.UTF-8")
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        await talk(settings, await find_creator(settings, creator))
        return capsys.readouterr().out

    return run


async def test_the_sample_answers_on_an_empty_install_and_leaves_it_empty(chat, tmp_path):
    home = tmp_path / "home"
    output = await chat(Settings(home), "maya", "Any tips for a beginner?", "Off to work, back in 2 hours", "/skip 8h")
    expected = ["Intent: text", "This is Maya's AI assistant", "Paused until", "Hi again!"]
    assert [output.index(text) for text in expected] == sorted(output.index(text) for text in expected)
    assert "start small" in output
    assert not home.exists()


async def test_a_stored_creator_is_tried_with_their_files_and_reaches_nobody(chat, stage):
    await open_chat(stage, mode="draft", catalogue=[PLAN], channels={"webhook": stage.receiver.settings})
    await upload_file(stage.runtime, "maya", "plan.pdf", b"%PDF", "test")
    output = await chat(stage.runtime.settings, "maya", "I want to buy the training plan", "/buy")
    assert "offer: plan, €9.00" in output and "Thank you for your purchase" in output
    assert (await stage.api("GET", f"{MAYA}/fans"))["items"] == []


async def test_a_file_is_read_and_no_text_is_taken_for_markup(chat, tmp_path):
    file = tmp_path / "ana.yaml"
    file.write_text("name: '[red]Ana'\nsaved_replies: [{when: [hello], say: 'Hello [/bold] to you', language: en}]")
    output = await chat(Settings(tmp_path / "home"), str(file), "hello", "[/x] \x1b[2J", "/skip soon", "/buy")
    assert all(text in output for text in ("[red]Ana", "Hello [/bold] to you", "[/x]", "/skip 30m", "Nothing is on"))
    assert "\x1b" not in output


async def test_an_unknown_creator_is_an_error_that_lists_the_known_ones(stage):
    await stage.api("PUT", "/creators/ana", {"name": "Ana"})
    with pytest.raises(NotFound, match=r"no creator “anna”.*ana, maya"):
        await find_creator(stage.runtime.settings, "anna")
    with pytest.raises(InvalidInput, match=r"missing\.yaml: No such file"):
        await find_creator(stage.runtime.settings, "missing.yaml")
