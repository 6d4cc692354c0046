"""The checks that every outgoing AI message must pass. No setting turns them off."""

from collections.abc import Sequence

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.creator import Creator
from stagedoor.domain.phrase import Phrase
from stagedoor.safety.guards.reasoning import holds_reasoning, strip_reasoning

__all__ = ["check_reply", "strip_reasoning"]


async def check_reply(messages: Sequence[str], creator: Creator, item: CatalogueItem | None = None) -> Phrase | None:
    """Why this reply may not be sent, or None if it may."""
    if not messages or not all(message.strip() for message in messages):
        return Phrase("The reply, or one of its messages, is empty.")
    if any(holds_reasoning(message) for message in messages):
        return Phrase("The reply holds reasoning. Write only what the fan should read.")
    return None
