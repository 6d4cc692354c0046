"""Reads one message and says which flags it raises."""

import asyncio
from dataclasses import dataclass
from functools import cache

import numpy as np

from stagedoor.domain.clock import Clock
from stagedoor.domain.conversation import Flag
from stagedoor.language import embeddings
from stagedoor.language.embeddings import Vectors
from stagedoor.safety.screen.ages import says_minor
from stagedoor.safety.screen.features import read_wording
from stagedoor.safety.screen.head import FLAGS, ScreenHead
from stagedoor.safety.screen.keywords import keyword_flag
from stagedoor.safety.screen.passages import passages
from stagedoor.safety.screen.remainder import has_more
from stagedoor.safety.screen.spelling import plain

MAX_CHARACTERS = 20_000
"""Of a longer text, the two ends are read."""
PASSAGES_A_FLAG = 3
"""Of a long message, only the passages whose wording comes closest to each flag are embedded."""

# Each passage is another chance of a false alarm, and has lost its context.
_PART_MARGIN = 0.15
_LONG_MESSAGE_MARGIN = 0.25
_SHORT_CHARACTERS = 250
_INLINE_CHARACTERS = 500


@dataclass(frozen=True)
class Screening:
    flags: frozenset[Flag] = frozenset()
    has_more: bool = True
    """False when the message is a bot question and nothing else."""


@dataclass(frozen=True)
class _FirstLook:
    """All that the wording alone tells."""

    plain: str
    minor: bool | None
    passages: list[str]
    scores: Vectors


async def screen(text: str) -> Screening:
    if len(text) > MAX_CHARACTERS:
        text = f"{text[: MAX_CHARACTERS // 2]}\n{text[-MAX_CHARACTERS // 2 :]}"
    if len(text) > _INLINE_CHARACTERS:
        look = await asyncio.to_thread(_first_look, text)
    elif flag := keyword_flag(text):
        return Screening(frozenset({flag}))
    else:
        look = _first_look(text)
    if not look.passages:
        return Screening()
    scores = look.scores + _head().meaning_scores(await embeddings.embed(look.passages))
    flags = {flag for flag, best in zip(FLAGS, scores.max(axis=0), strict=True) if best > 0}
    if look.minor:
        flags.add("minor")
    elif look.minor is False:
        flags.discard("minor")
    return Screening(frozenset(flags), "bot_question" not in flags or has_more(look.plain))


def load() -> None:
    """Load the models now rather than on the first message. Raises `SetupError`."""
    embeddings.load()
    _head()


def _first_look(text: str) -> _FirstLook:
    parts = passages(text) if text.strip() else []
    scores = np.zeros((len(parts), len(FLAGS)), dtype=np.float32)
    for row, part in enumerate(parts):
        wording = read_wording(part)
        scores[row] = _head().wording_scores(wording.features) - wording.doubt - _margin(part, text)
    kept = np.arange(len(parts))
    if len(parts) > 2 * PASSAGES_A_FLAG:
        kept = np.unique(np.argsort(-scores, axis=0, kind="stable")[:PASSAGES_A_FLAG])
    words = plain(text)
    return _FirstLook(words, says_minor(words, Clock().now().year), [parts[row] for row in kept], scores[kept])


def _margin(part: str, text: str) -> float:
    if part == text:
        return 0
    return _PART_MARGIN if len(text) <= _SHORT_CHARACTERS else _LONG_MESSAGE_MARGIN


@cache
def _head() -> ScreenHead:
    return ScreenHead.load()
