"""A new creator from a few answers, and every agent from one key."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, Literal

from stagedoor.domain.agents import AGENT_NAMES, BUILTIN, AgentName
from stagedoor.domain.conversation import Language
from stagedoor.domain.errors import InvalidInput, Problem
from stagedoor.domain.fields import Key, Line, Name, ServiceAddress, Strict, Text, Zone
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.language.detect import detect_language
from stagedoor.operations.creators import list_creators, put_creator, update_creator
from stagedoor.operations.providers import PROVIDERS, models_of, provider_of
from stagedoor.store.creators import StoredCreator


class ModelChoice(Strict):
    source: Literal["key", "server", "none", "default"]
    """`default` leaves the agents to the installation's own model."""
    key: Key | None = None
    provider: str | None = None
    """Unset, it is recognised from the key."""
    server_url: ServiceAddress | None = None
    server_model: Name | None = None
    server_key: Key | None = None


class FirstRun(ModelChoice):
    name: Name
    language: Language
    timezone: Zone
    about: Text = ""
    question: Line
    """A fan's first message, to try the assistant with."""
    answer: Line | None = None
    """Its saved reply, which builtin cannot do without."""


async def create_creator(runtime: Runtime, answers: FirstRun, by: str) -> StoredCreator:
    """Nothing is stored unless every model answers."""
    if answers.source == "none":
        _require(answers, "answer")
    # A short answer may be read as the other language, and would then not be given to this very question.
    language = detect_language(answers.question) or answers.language
    reply = {"when": [answers.question], "say": answers.answer, "language": language}
    document = {
        **answers.model_dump(include={"name", "language", "timezone"}),
        "persona": {"about": answers.about},
        "agents": _agents(runtime, answers),
        "autoreply": {"resume_on_message": True},
        "saved_replies": [reply] if answers.answer else [],
    }
    creator_id = _free_id(answers.name, {creator.id for creator in await list_creators(runtime)})
    with _blaming(answers):
        return await put_creator(runtime, creator_id, document, by, test_models=True)


async def set_every_agent(runtime: Runtime, creator_id: str, choice: ModelChoice, by: str) -> None:
    """Each agent keeps its prompt. Nothing changes unless every model answers."""
    models = _agents(runtime, choice)

    def change(document: dict[str, Any]) -> None:
        prompts = {name: agent["prompt"] for name, agent in document["agents"].items()}
        blank = {"api_key": None}
        document["agents"] = {
            name: blank | models.get(name, {}) | {"prompt": prompts.get(name)} for name in AGENT_NAMES
        }

    with _blaming(choice):
        await update_creator(runtime, creator_id, change, by, test_models=True)


def _agents(runtime: Runtime, choice: ModelChoice) -> dict[AgentName, dict[str, Any]]:
    if choice.source == "server":
        _require(choice, "server_url", "server_model")
        server = {"model": choice.server_model, "base_url": choice.server_url, "api_key": choice.server_key}
        return dict.fromkeys(AGENT_NAMES, server)
    if choice.source == "key":
        _require(choice, "key")
        key = choice.key.get_secret_value() if choice.key else ""
        provider = choice.provider if choice.provider in PROVIDERS else provider_of(key)
        return {name: {"model": model, "api_key": key} for name, model in models_of(provider).items()}
    if choice.source == "none" and not runtime.settings.default_model.is_builtin:
        return {name: {"model": BUILTIN} for name in AGENT_NAMES}
    return {}


def _require(choice: ModelChoice, *names: str) -> None:
    if missing := [name for name in names if getattr(choice, name) is None]:
        raise InvalidInput(*(Problem(name, Phrase("This cannot be empty.")) for name in missing))


@contextmanager
def _blaming(choice: ModelChoice) -> Iterator[None]:
    """What is wrong with an agent is wrong with the one thing that was typed for them all."""
    typed = {"key": "key", "server": "server_url"}.get(choice.source, "source")
    try:
        yield
    except InvalidInput as error:
        problems = (Problem(typed, p.message) if p.field.startswith("agents") else p for p in error.problems)
        raise InvalidInput(*problems) from None


def _free_id(name: str, taken: set[str]) -> str:
    """The id shows in the web chat's address."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    slug = "-".join(re.findall(r"[a-z0-9]+", letters))[:60] or "creator"
    candidates = (slug if number == 1 else f"{slug}-{number}" for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)
