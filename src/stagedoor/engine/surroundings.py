"""All that the engine may touch besides its models."""

from collections.abc import Awaitable, Callable, Sequence, Set
from dataclasses import dataclass, field
from datetime import time

from stagedoor.domain.clock import Clock
from stagedoor.domain.conversation import Hit
from stagedoor.domain.trace import TraceListener

Search = Callable[[str, int, Set[str]], Awaitable[Sequence[Hit]]]
"""Takes a query, a limit and the ids of messages to leave out. Gives the best hit first."""


async def no_memory(query: str, limit: int, exclude: Set[str]) -> Sequence[Hit]:
    return ()


async def unknown_habits() -> time | None:
    return None


@dataclass(frozen=True)
class Surroundings:
    search: Search = no_memory
    clock: Clock = field(default_factory=Clock)
    listener: TraceListener | None = None
    """Given a copy of each step when it starts and whenever it changes."""
    creator_id: str | None = None
    """Whose calls `max_concurrent_calls` counts. Unset, creators are told apart by name."""
    contact_time: Callable[[], Awaitable[time | None]] = unknown_habits
    """In the fan's zone; None while their habits are unknown. It reads their whole past, and few turns need it."""
