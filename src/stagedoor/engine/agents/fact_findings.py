"""What the facts agent finds in a message."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from stagedoor.domain.conversation import Message
from stagedoor.language.wording import words

FactKind = Literal["name", "timezone", "place", "job", "birthday", "pet", "interest", "event", "other"]

MAX_FACT_LENGTH = 200
ONE_OF_A_KIND: frozenset[FactKind] = frozenset({"name", "timezone", "place", "job", "birthday"})

_ARTICLES = frozenset({"a", "an", "the", "my", "to", "le", "la", "les", "l", "un", "une", "du", "de", "des", "d"})


@dataclass(frozen=True)
class Finding:
    kind: FactKind
    text: str
    source: Message
    subject: str = ""
    """What it is about, where the text says more than that: "dog" for "dog: Rex"."""
    day: date | None = None
    last_day: date | None = None
    """For an event with no exact day: the end of its week or month."""
    ended: bool = False
    """The fan says that it is no longer so. With no text, that holds for any fact of this kind and subject."""

    @property
    def topic(self) -> str:
        return topic_of(self.kind, self.subject or self.text)


def topic_of(kind: FactKind, subject: str) -> str:
    return "" if kind in ONE_OF_A_KIND else " ".join(word for word in words(subject) if word not in _ARTICLES)
