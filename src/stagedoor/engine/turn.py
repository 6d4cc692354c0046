"""One run of the engine: what it was given, and what it has established so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from stagedoor.domain.conversation import Flag, Hit, Message, last_fan_texts
from stagedoor.domain.creator import Creator
from stagedoor.domain.decision import IntentReading, PlannedFollowUp
from stagedoor.domain.snapshot import INTENT_WINDOW, THINKING_WINDOW, Snapshot
from stagedoor.engine.agents.panel import Panel
from stagedoor.engine.surroundings import Surroundings
from stagedoor.engine.tracing import Trace


@dataclass
class Turn:
    snapshot: Snapshot
    surroundings: Surroundings
    trace: Trace
    memories: Sequence[Hit] = ()
    intent: IntentReading | None = None
    plan: str | None = None
    flags: list[Flag] = field(default_factory=list)
    tags: Sequence[str] = ()
    follow_ups: Sequence[PlannedFollowUp] = ()

    @property
    def creator(self) -> Creator:
        return self.snapshot.creator

    @property
    def panel(self) -> Panel:
        return Panel(self.creator, self.trace, self.surroundings.creator_id)

    @property
    def fan_texts(self) -> list[str]:
        """What the fan wrote or said and has had no answer to. Media without a caption adds nothing."""
        return [message.text for message in self.snapshot.unanswered if message.text.strip()]

    @property
    def texts_since_reply(self) -> list[str]:
        """The same, with those that only a notice answered. A model is shown no notice, so it may answer them too."""
        return list(dict.fromkeys([*self.fan_texts, *last_fan_texts(self.window)]))

    @property
    def topic(self) -> str:
        """What this turn is about: the operator's instruction and the fan's words."""
        return "\n".join(filter(None, [self.snapshot.request.instruction, *self.fan_texts]))

    @property
    def intent_window(self) -> list[Message]:
        return [m for m in self.snapshot.messages if m.author not in ("system", "notice")][-INTENT_WINDOW:]

    @property
    def window(self) -> list[Message]:
        return [m for m in self.snapshot.messages if m.author != "notice"][-THINKING_WINDOW:]

    def now(self) -> datetime:
        return self.surroundings.clock.now()
