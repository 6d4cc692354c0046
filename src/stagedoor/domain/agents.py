"""The part of the creator document that gives each agent its model."""

from typing import Literal, get_args

from pydantic import Field

from stagedoor.domain.fields import Key, Name, ServiceAddress, Strict, Text

BUILTIN = "builtin"

AgentName = Literal[
    "intent", "thinking", "validation", "redaction", "redaction_validation", "vocal_redaction", "reply", "facts"
]
AGENT_NAMES: tuple[AgentName, ...] = get_args(AgentName)


class ModelSettings(Strict):
    model: Name | None = None
    """A pydantic-ai name, `builtin`, or with `base_url` a plain name on that server."""
    base_url: ServiceAddress | None = None
    """An OpenAI-compatible Chat Completions server."""
    api_key: Key | None = None
    """Unset, the provider's usual environment variable is read."""
    output: Literal["auto", "tool", "native", "prompted"] = "auto"
    """How the model is made to answer in JSON."""
    max_tokens: int | None = Field(None, ge=16, le=200_000)
    timeout_seconds: float = Field(60, gt=0, le=600)
    """For one request."""
    max_concurrent_calls: int = Field(64, ge=1, le=10_000)
    """For each creator in each process."""

    @property
    def is_builtin(self) -> bool:
        return self.model in (None, BUILTIN)


class AgentSettings(ModelSettings):
    prompt: Text | None = None
    """Replaces the stock system prompt."""


class Budget(Strict):
    """What hosted models may use in one of the creator's days. Past either limit, `builtin` answers."""

    daily_usd: float | None = Field(10, ge=0)
    daily_tokens: int | None = Field(20_000_000, ge=0)
    """The only limit that holds for a model whose price is unknown."""
