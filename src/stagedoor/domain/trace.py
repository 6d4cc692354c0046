"""What a job did, step by step."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from stagedoor.domain.phrase import Phrase

StepStatus = Literal["running", "done", "failed", "discarded"]
"""`discarded` is speculative work whose premise turned out wrong."""


@dataclass
class Step:
    number: int
    """Its place in the trace. A step is reported again, under the same number, when it changes."""
    name: str
    """An agent's name, a tool's name, or `memory`, `strategy`, `guards`, `catalogue`, `plan`, `speech`, `decision`."""
    started_at: datetime
    status: StepStatus = "running"
    summary: Phrase | None = None
    """One line for an operator: the verdict and its reason, the diagnosis, the new plan."""
    input: str = ""
    output: dict[str, Any] = field(default_factory=dict)
    model: str | None = None
    duration_ms: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost_usd: float | None = None
    """None when the model's price is unknown."""

    def to_json(self) -> dict[str, Any]:
        summary = self.summary.to_json() if self.summary else None
        return vars(self) | {"started_at": self.started_at.isoformat(), "summary": summary}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Step":
        summary = Phrase.from_json(stored["summary"]) if stored["summary"] else None
        fields: dict[str, Any] = {"started_at": datetime.fromisoformat(stored["started_at"]), "summary": summary}
        return cls(**stored | fields)


TraceListener = Callable[[Step], None]
