"""What a message asks for: a reply in words, a photo, paid content or a voice note."""

from functools import cache
from typing import cast

from stagedoor.domain.conversation import Intent
from stagedoor.language.classifier import HEADS, ngrams
from stagedoor.language.embeddings import Vectors, embed
from stagedoor.language.intent_cues import cues, is_pointed, names_a_subject
from stagedoor.language.kernel_head import KernelHead
from stagedoor.language.wording import sentences

WEIGHTS = HEADS / "intent.npz"
_MAX_CHARACTERS = 5_000
_MAX_SENTENCES = 6
_CLEAR_REQUEST = 0.8
_SMALL_TALK_ODDS = 3
"""The examples are mostly requests and their look-alikes. Real chats hold far more small talk than they do."""


async def read_intent(text: str) -> tuple[Intent, int]:
    """The intent, and the chance in 100 that it is the right one."""
    parts = _passages(text)
    whole, *singly = map(_chances, parts, await embed(parts))
    chance, label = max((chance, label) for label, chance in whole.items())
    if label == "text" or chance < _CLEAR_REQUEST:
        requests = [(p, name) for one in singly for name, p in one.items() if name != "text" and p >= _CLEAR_REQUEST]
        chance, label = max(requests, default=(chance, label))
    return cast(Intent, label), round(100 * chance)


def _chances(text: str, vector: Vectors) -> dict[str, float]:
    odds = _head().probabilities(vector, ngrams(text), cues(text))
    if not is_pointed(text):
        odds["text"] *= _SMALL_TALK_ODDS
    return {label: share / sum(odds.values()) for label, share in odds.items()}


def _passages(text: str) -> list[str]:
    """The message, then those of its sentences that might hold a request which the rest would drown."""
    text = text[-_MAX_CHARACTERS:]
    parts = sentences(text)
    return [text, *[part for part in parts if len(parts) > 1 and names_a_subject(part)][-_MAX_SENTENCES:]]


@cache
def _head() -> KernelHead:
    return KernelHead.load(WEIGHTS)
