"""From one pasted key to a model for every agent."""

import re
from dataclasses import dataclass
from functools import cache

from pydantic_ai.models import known_model_names

from stagedoor.domain.agents import AGENT_NAMES, AgentName
from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.phrase import Phrase

_LIGHT_AGENTS: frozenset[AgentName] = frozenset({"intent", "validation", "redaction_validation", "facts"})


@dataclass(frozen=True)
class Provider:
    """Models are named by family, and the newest of each that pydantic-ai knows is taken."""

    title: str
    key: str | None
    """How its keys start. None if nothing tells them apart."""
    light: str
    strong: str
    resold: bool = False
    """pydantic-ai lists no model of its own, so it takes the name that another provider gives the same one."""


# The first match wins, so the plain `sk-` comes last. DeepSeek's keys start that way too, and go on in hexadecimal.
PROVIDERS = {
    "anthropic": Provider("Anthropic", "sk-ant-", r"anthropic:claude-haiku-[\d-]+", r"anthropic:claude-sonnet-[\d-]+"),
    "google": Provider("Google", "AIza", r"google:gemini-[\d.]+-flash-lite", r"google:gemini-[\d.]+-flash"),
    "groq": Provider("Groq", "gsk_", "groq:openai/gpt-oss-20b", "groq:openai/gpt-oss-120b"),
    "mistral": Provider("Mistral", None, "mistral:mistral-small-latest", "mistral:mistral-medium-latest"),
    "openrouter": Provider("OpenRouter", "sk-or-", "groq:openai/gpt-oss-20b", "groq:openai/gpt-oss-120b", resold=True),
    "openai": Provider("OpenAI", r"sk-(?![0-9a-f]{32}$)", r"openai:gpt-[\d.]+-luna", r"openai:gpt-[\d.]+-sol"),
}


def provider_of(key: str) -> str:
    """Nothing is guessed, since the key is about to be sent there."""
    for name, provider in PROVIDERS.items():
        if provider.key and re.match(provider.key, key):
            return name
    raise InvalidInput.at("provider", Phrase("This key does not show where it comes from. Choose its provider."))


def models_of(provider: str) -> dict[AgentName, str]:
    light, strong = _newest(provider, PROVIDERS[provider].light), _newest(provider, PROVIDERS[provider].strong)
    if not (light and strong):
        message = Phrase("No model of this provider is known here. Start without a key, then name one under Agents.")
        raise InvalidInput.at("provider", message)
    return {name: light if name in _LIGHT_AGENTS else strong for name in AGENT_NAMES}


def suggested_models() -> list[str]:
    families = ((name, family) for name, provider in PROVIDERS.items() for family in (provider.light, provider.strong))
    return [model for name, family in families if (model := _newest(name, family))]


@cache
def _newest(provider: str, family: str) -> str | None:
    known = (name for name in known_model_names() if re.fullmatch(family, name))
    newest = max(known, key=lambda name: [int(number) for number in re.findall(r"\d+", name)], default=None)
    return f"{provider}:{newest.partition(':')[2]}" if newest and PROVIDERS[provider].resold else newest
