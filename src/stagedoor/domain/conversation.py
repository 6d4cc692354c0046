"""The words that a conversation is described in."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from typing import Literal

from stagedoor.domain.phrase import Phrase

Language = Literal["en", "fr"]
Intent = Literal["text", "photo", "paid", "voice"]
Mode = Literal["draft", "assisted", "auto", "off"]
Flag = Literal["bot_question", "wants_human", "opt_out", "minor", "crisis", "hardship"]

Author = Literal["fan", "creator", "operator", "ai", "notice", "system"]
"""`notice` is fixed text sent to the fan; `system` records a decision and is never sent."""

Kind = Literal["text", "photo", "paid", "voice", "sticker", "file"]
"""Only fans send the last two. A fan's `voice` message holds its transcript, any other media its caption."""

Fate = Literal["waiting", "answered", "flagged", "left"]
"""What became of a fan's message."""

JobStatus = Literal["waiting", "running", "succeeded", "failed", "superseded"]

PEOPLE: frozenset[Author] = frozenset({"creator", "operator"})
LIFTED_BY_A_PERSON: frozenset[Flag] = frozenset({"crisis", "minor"})
"""These stop the AI until a person lifts them."""
STOPPING_FLAGS: frozenset[Flag] = frozenset({"opt_out", "minor", "crisis"})
ENDS_THE_TURN: frozenset[Flag] = STOPPING_FLAGS | {"wants_human"}
FLAG_LABELS: dict[Flag, Phrase] = {
    "crisis": Phrase("Possible crisis"),
    "minor": Phrase("Possible minor"),
    "wants_human": Phrase("Wants a person"),
    "opt_out": Phrase("Opted out"),
    "hardship": Phrase("Money trouble"),
    "bot_question": Phrase("Asked if it is an AI"),
}


@dataclass(frozen=True)
class Message:
    id: str
    author: Author
    text: str
    sent_at: datetime
    kind: Kind = "text"


@dataclass(frozen=True)
class Hit:
    """One result of a memory search."""

    id: str
    text: str
    score: float
    source: Literal["knowledge", "message"]
    author: Author | None = None
    sent_at: datetime | None = None


def last_fan_texts(messages: Sequence[Message]) -> list[str]:
    """What the fan has written since the AI or a person last did, newest first."""
    spoken = (message for message in reversed(messages) if message.author not in ("system", "notice"))
    return [message.text for message in takewhile(lambda message: message.author == "fan", spoken)]


def raised_by_model(flags: Collection[Flag]) -> Phrase:
    gravest = next(label for flag, label in FLAG_LABELS.items() if flag in flags)
    return Phrase("The model raised a flag: “{flag}”.", flag=gravest)
