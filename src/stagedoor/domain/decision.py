"""What the engine returns. All of it is values: acting on them is the caller's job."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from stagedoor.domain.agents import AgentName
from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.conversation import Flag, Intent
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.trace import Step


@dataclass(frozen=True)
class IntentReading:
    value: Intent
    score: int
    origin: Literal["classified", "forced", "rerouted"]


@dataclass(frozen=True)
class Reply:
    messages: Sequence[str]
    """One to three. For `voice`, the script alone. With an item, the last one is its caption."""
    kind: Intent = "text"
    item: CatalogueItem | None = None
    unasked_offer: bool = False
    doubt: Phrase | None = None
    """Why the reply is unverified. `assisted` mode makes a draft of it."""
    hold: Phrase | None = None
    """Why it must be a draft in every mode."""
    needs_attention: bool = False


@dataclass(frozen=True)
class LeaveOnRead:
    until: datetime
    reason: Phrase


@dataclass(frozen=True)
class Pause:
    until: datetime
    reason: Phrase
    named_by_fan: bool = False
    """The fan gave this time, so quiet hours do not move it."""


@dataclass(frozen=True)
class HandOver:
    """A person takes the chat."""

    reason: Phrase


@dataclass(frozen=True)
class NoAnswer:
    """Nothing fitting could be said. A person is asked to look, and the next message runs as usual."""

    reason: Phrase


@dataclass(frozen=True)
class Failure:
    code: str
    message: Phrase
    outage: AgentName | None = None
    """The agent whose model is out of service, when trying again later may succeed."""


Outcome = Reply | LeaveOnRead | Pause | HandOver | NoAnswer | Failure


@dataclass(frozen=True)
class PlannedFollowUp:
    at: datetime
    instruction: str
    thinking: bool


@dataclass(frozen=True)
class Decision:
    outcome: Outcome
    intent: IntentReading | None = None
    plan: str | None = None
    """None keeps the previous plan."""
    tags: Sequence[str] = ()
    follow_ups: Sequence[PlannedFollowUp] = ()
    flags: Sequence[Flag] = ()
    """Raised by a hosted model. With one that stops the chat, the outcome is not acted on."""
    outages: Sequence[tuple[AgentName, Phrase]] = ()
    """Models found out of service, also when a fallback or a later agent saved the reply."""
    trace: Sequence[Step] = ()
