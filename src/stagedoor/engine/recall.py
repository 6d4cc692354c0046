"""Searching the creator's knowledge and the fan's past."""

from collections.abc import Sequence

from stagedoor.domain.conversation import Hit
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.prompts.quoting import clip
from stagedoor.engine.tracing import log_crash
from stagedoor.engine.turn import Turn

MAX_HITS = 5
_QUERY_LENGTH = 1_000


async def recall(turn: Turn) -> None:
    """Search before any agent asks, so that most turns need no tool call."""
    if turn.topic.strip():
        turn.memories = await search(turn, "memory", turn.topic) or ()


async def search(turn: Turn, step_name: str, query: str) -> Sequence[Hit] | None:
    """None if the search failed. A reply without memory is better than no reply."""
    try:
        with turn.trace.step(step_name) as step:
            step.input = query = clip(query, _QUERY_LENGTH)
            shown = {message.id for message in turn.window}
            hits = (await turn.surroundings.search(query, MAX_HITS, shown))[:MAX_HITS]
            step.summary = Phrase("Passages found: {count}.", count=len(hits))
            step.output = {"hits": [{"id": h.id, "text": clip(h.text, 300), "score": float(h.score)} for h in hits]}
            return hits
    except Exception as error:
        log_crash(error)
        return None
