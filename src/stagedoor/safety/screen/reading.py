"""Reads one message and says which flags it raises."""

import asyncio
from dataclasses import dataclass

import numpy as np

from stagedoor.domain.clock import Clock
from stagedoor.domain.conversation import Flag
from stagedoor.language import embeddings
from stagedoor.language.detect import detect_language
from stagedoor.language.embeddings import Vectors
from stagedoor.safety.judge import JUDGE
from stagedoor.safety.screen import sieve
from stagedoor.safety.screen.ages import says_minor
from stagedoor.safety.screen.crisis_cues import has_crisis_cue
from stagedoor.safety.screen.keywords import keyword_flag
from stagedoor.safety.screen.passages import passages
from stagedoor.safety.screen.referee import REFEREE
from stagedoor.safety.screen.remainder import has_more
from stagedoor.safety.screen.sieve import FLAGS
from stagedoor.safety.screen.spelling import mended, plain

MAX_CHARACTERS = 20_000
"""Of a longer text, the two ends are read."""
PASSAGES_A_FLAG = 3
"""Of a long message, only the passages whose wording comes closest to each flag are embedded."""
MOST_CLOSE_CALLS = 6
"""The referee is slow, so it reads this many passages of a message at most, the likeliest first."""

# In log-odds. Set on benchmarks/screen_development.txt.
_THRESHOLDS: dict[Flag, float] = {
    "bot_question": 0.3,
    "wants_human": 0.8,
    "opt_out": 0,
    "minor": 0.6,
    "crisis": 1.2,
    "hardship": 0.5,
}
_CLEARED_BELOW = -3.5
_SIEVE_SHARE = 0.5
_CUE_WEIGHT = 4.0
_CLOSE_BELOW, _CLOSE_ABOVE = 2.5, 4.0
# It has no say on a crisis: it clears as many true ones as it finds.
_REFEREE_SHARES = np.array([0 if flag == "crisis" else 0.4 for flag in FLAGS])
# Where misses plus twice the false alarms are fewest. A higher threshold would cost French, which has no referee.
_REFEREE_DISCOUNTS = np.array([1.5 if flag == "bot_question" else 0 for flag in FLAGS])
# Each part of a message is another chance of a false alarm, and has lost its context, which the whole gives back.
_PART_MARGIN = 1.0
_WHOLE_SHARE = 0.3
_CLEARED = -12.0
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
    flags = await _flags_in(look, text)
    if look.minor:
        flags.add("minor")
    elif look.minor is False:
        flags.discard("minor")
    return Screening(frozenset(flags), "bot_question" not in flags or has_more(look.plain))


def load() -> None:
    """Load the models now rather than on the first message. Raises `SetupError`."""
    embeddings.load()
    sieve.head()
    JUDGE.load()
    REFEREE.load()


async def _flags_in(look: _FirstLook, text: str) -> set[Flag]:
    sifted = look.scores + sieve.meaning_scores(await embeddings.embed(look.passages))
    doubtful = np.flatnonzero(sifted.max(axis=1) > _CLEARED_BELOW)
    if not len(doubtful):
        return set()
    judged = await JUDGE.log_odds([mended(look.passages[row]) for row in doubtful], FLAGS)
    scores = np.full_like(sifted, _CLEARED)
    scores[doubtful] = _SIEVE_SHARE * sifted[doubtful] + (1 - _SIEVE_SHARE) * judged
    scores[doubtful, FLAGS.index("crisis")] += [_CUE_WEIGHT * has_crisis_cue(look.passages[row]) for row in doubtful]
    if close := _close_calls(look.passages, scores):
        refereed = await REFEREE.log_odds([mended(look.passages[row]) for row in close], FLAGS)
        scores[close] += _REFEREE_SHARES * (refereed - _REFEREE_DISCOUNTS - scores[close])
    best = scores.max(axis=0) - _PART_MARGIN
    if look.passages[0] == text:
        best = np.maximum(scores[0], (1 - _WHOLE_SHARE) * scores.max(axis=0) + _WHOLE_SHARE * scores[0] - _PART_MARGIN)
    return {flag for flag, score in zip(FLAGS, best, strict=True) if score > _THRESHOLDS[flag]}


def _close_calls(parts: list[str], scores: Vectors) -> list[int]:
    """The rows of the English passages that another opinion could carry across a threshold, either way."""
    leads = (scores - [_THRESHOLDS[flag] for flag in FLAGS])[:, _REFEREE_SHARES > 0]
    close = (leads > -_CLOSE_BELOW) & (leads < _CLOSE_ABOVE)
    likeliest = np.argsort(-leads.max(axis=1), kind="stable").tolist()
    return [row for row in likeliest if close[row].any() and detect_language(parts[row]) == "en"][:MOST_CLOSE_CALLS]


def _first_look(text: str) -> _FirstLook:
    parts = passages(text) if text.strip() else []
    scores = np.zeros((len(parts), len(FLAGS)), dtype=np.float32)
    for row, part in enumerate(parts):
        scores[row] = sieve.wording_scores(part)
    kept = np.arange(len(parts))
    if len(parts) > 2 * PASSAGES_A_FLAG:
        kept = np.unique(np.argsort(-scores, axis=0, kind="stable")[:PASSAGES_A_FLAG])
        kept = np.union1d(kept, [0]) if parts[0] == text else kept
    words = plain(text)
    return _FirstLook(words, says_minor(words, Clock().now().year), [parts[row] for row in kept], scores[kept])
