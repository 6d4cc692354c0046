"""What a message asks for: a reply in words, a photo, paid content or a voice note."""

from functools import cache
from typing import cast

from stagedoor.domain.conversation import Intent
from stagedoor.language.classifier import HEADS, Features, Head, ngrams
from stagedoor.language.embeddings import Vectors, embed
from stagedoor.language.intent_cues import cues, names_a_subject
from stagedoor.language.wording import sentences

WEIGHTS = HEADS / "intent.npz"
_MAX_CHARACTERS = 20_000
_MAX_SENTENCES = 6
_CLEAR_REQUEST = 0.8


async def read_intent(text: str) -> tuple[Intent, int]:
    """The intent, and the chance in 100 that it is the right one."""
    parts = passages(text)
    return weigh(_head(), parts, await embed(parts))


def passages(text: str) -> list[str]:
    """The message, then those of its sentences that might hold a request which the rest would drown."""
    text = text[-_MAX_CHARACTERS:]
    parts = sentences(text)
    return [text, *[part for part in parts if len(parts) > 1 and names_a_subject(part)][-_MAX_SENTENCES:]]


def features(text: str) -> Features:
    return [*ngrams(text), *cues(text)]


def weigh(head: Head, parts: list[str], vectors: Vectors) -> tuple[Intent, int]:
    whole, *singly = (head.probabilities(vector, features(part)) for part, vector in zip(parts, vectors, strict=True))
    chance, label = max((chance, label) for label, chance in whole.items())
    requests = [
        (p, name) for reading in singly for name, p in reading.items() if name != "text" and p >= _CLEAR_REQUEST
    ]
    if requests and (label == "text" or chance < _CLEAR_REQUEST):
        chance, label = max(requests)
    return cast(Intent, label), round(100 * chance)


@cache
def _head() -> Head:
    return Head.load(WEIGHTS)
