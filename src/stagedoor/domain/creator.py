"""The creator document: everything that a creator sets."""

import re
from collections import Counter
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator

from stagedoor.domain.agents import AGENT_NAMES, BUILTIN, AgentName, AgentSettings, Budget, ModelSettings
from stagedoor.domain.catalogue import CatalogueItem, Sales
from stagedoor.domain.channel_settings import Channels
from stagedoor.domain.conversation import Language, Mode
from stagedoor.domain.fields import BadValue, DailyHours, Key, Line, Name, ServiceAddress, Strict, Text, Zone
from stagedoor.domain.hours import Hours
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.strategy import StrategyRule


class Persona(Strict):
    about: Text = ""
    style: list[Line] = Field(default_factory=list)
    never: list[Name] = Field(default_factory=list)
    """Terms that no AI message may hold."""
    examples: list[Line] = Field(default_factory=list)
    """Messages in the creator's own words, for the writers to take the tone from."""


class AutoReply(Strict):
    min_intent_score: int = Field(50, ge=0, le=100)
    intent_retry_seconds: float = Field(60, ge=0, le=3_600)
    thinking_timeout_seconds: float = Field(120, gt=0, le=3_600)
    burst_seconds: float = Field(4, ge=0, le=300)
    typing: bool = True
    speculate: bool = True
    when_unverified: Literal["continue", "hold"] = "continue"
    resume_on_message: bool = False
    quiet_hours: DailyHours | None = "22:00-08:00"
    max_follow_ups: int = Field(1, ge=0, le=10)
    takeover_minutes: float = Field(60, gt=0, le=60 * 24 * 365)

    @property
    def quiet(self) -> Hours | None:
        return Hours.parse(self.quiet_hours) if self.quiet_hours else None


class Note(Strict):
    title: Annotated[Text, Field(max_length=200)] = ""
    text: Annotated[Text, Field(min_length=1)]


class SavedReply(Strict):
    when: list[Line] = Field(min_length=1)
    """Examples of what a fan may write."""
    say: Annotated[Text, Field(min_length=1, max_length=10_000)]
    language: Language | None = None
    """Unset, it is read from `say`."""


def _says_ai(text: str) -> str:
    if not re.search(r"\b(AI|IA)\b|(?i:artificial intelligence|intelligence artificielle)", text):
        raise BadValue(Phrase("The notice must say AI, or IA in French."))
    return text


class Safety(Strict):
    notice: dict[Language, Annotated[Line, AfterValidator(_says_ai)]] = Field(default_factory=dict)
    """The creator's own wording of the first AI notice."""
    help_lines: dict[Language, list[Line]] = Field(default_factory=dict)
    """Added to those of the crisis message."""
    retention_days: int | None = Field(None, ge=1, le=36_500)
    """Messages and traces older than this are erased. Unset, they are kept."""
    contact: Line | None = None
    """How a fan reaches the team about privacy or a payment."""
    keep_sensitive_facts: bool = False


class Alerts(Strict):
    urls: list[Key] | None = None
    """Apprise URLs. They hold tokens, so they are secrets."""


class Voice(Strict):
    voices: dict[Language, Name] = Field(default_factory=dict)
    """A Piper voice for each language, or with `base_url` a voice of that server."""
    base_url: ServiceAddress | None = None
    """An OpenAI-compatible speech server, used instead of Piper."""
    model: Name = "tts-1"
    api_key: Key | None = None


class Creator(Strict):
    name: Name
    language: Language = "en"
    timezone: Zone = "UTC"
    # YAML 1.1 tools turn a bare `off` into false.
    mode: Annotated[Mode, BeforeValidator(lambda mode: "off" if mode is False else mode)] = "draft"
    engine: Literal["v1", "v2"] = "v1"
    persona: Persona = Persona()
    agents: dict[AgentName, AgentSettings] = Field(default_factory=dict)
    fallback: ModelSettings | None = None
    """Takes a call when an agent's own model is out of service."""
    budget: Budget = Budget()
    autoreply: AutoReply = AutoReply()
    strategy: list[StrategyRule] = Field(default_factory=list, max_length=500)
    knowledge: list[Note] = Field(default_factory=list, max_length=50_000)
    saved_replies: list[SavedReply] = Field(default_factory=list, max_length=10_000)
    catalogue: list[CatalogueItem] = Field(default_factory=list, max_length=10_000)
    sales: Sales = Sales()
    voice: Voice = Voice()
    safety: Safety = Safety()
    alerts: Alerts = Alerts()
    channels: Channels = Channels()

    @field_validator("catalogue")
    @classmethod
    def _ids_are_unique(cls, items: list[CatalogueItem]) -> list[CatalogueItem]:
        for item_id, count in Counter(item.id for item in items).items():
            if count > 1:
                raise BadValue(Phrase("Two items have the id “{id}”. Give each its own.", id=item_id))
        return items

    def agent(self, name: AgentName) -> AgentSettings:
        return self.agents.get(name) or _UNSET_AGENT

    def item(self, item_id: str) -> CatalogueItem | None:
        return next((item for item in self.catalogue if item.id == item_id), None)

    def with_default_model(self, default: ModelSettings) -> Self:
        """Give `default` to every agent that names no model."""
        if default.is_builtin:
            return self
        choice = {"model": default.model, "base_url": default.base_url}
        agents = {name: self.agent(name) for name in AGENT_NAMES}
        for name, agent in agents.items():
            if agent.model is None:
                agents[name] = agent.model_copy(update=choice | {"api_key": agent.api_key or default.api_key})
        return self.model_copy(update={"agents": agents})

    def on_builtin(self) -> Self:
        """The same creator, with nothing that would leave this machine for a model."""
        agents = dict.fromkeys(AGENT_NAMES, AgentSettings(model=BUILTIN))
        return self.model_copy(update={"agents": agents, "fallback": None})


_UNSET_AGENT = AgentSettings()
