"""How well each entry answers a query: keywords and meaning, then what surrounds a message."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Numbers: TypeAlias = NDArray[np.floating]
Mask: TypeAlias = NDArray[np.bool_]

# The textbook constants of BM25.
SATURATION = 1.2
LENGTH_WEIGHT = 0.75
# An answer seldom repeats the question's words, so a message shares the score of those one and two places away.
NEIGHBOUR_SHARES = (0.5, 0.25)
# In standard deviations.
SPEAKER_BONUS = 1.0
MONTH_BONUS = 2.0
# "ok" and "haha" sit beside good messages without holding anything. The penalty fades out at FULL_MESSAGE terms.
EMPTY_PENALTY = 1.0
FULL_MESSAGE = 10
# Among a handful of entries the spread means nothing, and would blow a trifle up into a standard deviation.
LEAST_COSINE_SPREAD = 0.05
LEAST_KEYWORD_SPREAD = 0.25


@dataclass(frozen=True)
class Evidence:
    """What one index knows that bears on one query. The arrays have one value for each entry."""

    uses: dict[str, NDArray[np.int32]]
    """For each of the query's terms, the entries that use it, once for each use."""
    cosine: Numbers
    embedded: Mask
    allowed: Mask
    length: Numbers
    is_message: Mask
    follows: Mask
    """Whether the entry carries on the conversation from the one before."""
    by_named_speaker: Mask
    in_named_month: Mask


def scores(parts: Sequence[Evidence]) -> Numbers:
    """One score for each entry of each part in turn, on one scale; minus infinity where nothing speaks for it."""
    pool = _pooled(parts)
    if not pool.allowed.any():
        return np.full(len(pool.allowed), -np.inf)
    keywords = _bm25(pool)
    embedded = pool.embedded & pool.allowed
    own = _standardised(keywords, pool.allowed, LEAST_KEYWORD_SPREAD)
    own += _standardised(pool.cosine, embedded, LEAST_COSINE_SPREAD)
    # Two scores of unit spread, summed.
    score = _with_neighbours(own, pool) / math.sqrt(2)
    score += SPEAKER_BONUS * pool.by_named_speaker + MONTH_BONUS * pool.in_named_month
    score -= EMPTY_PENALTY * pool.is_message * np.maximum(0, 1 - pool.length / FULL_MESSAGE)
    supported = embedded | (keywords > 0) | (_with_neighbours(np.maximum(own, 0), pool) > 0)
    return np.where(pool.allowed & supported, score, -np.inf)


def _pooled(parts: Sequence[Evidence]) -> Evidence:
    """Statistics are taken over everything searched: the best of three notes is not thereby a good one."""
    uses: dict[str, list[NDArray[np.int32]]] = {}
    start = 0
    for part in parts:
        for term, rows in part.uses.items():
            uses.setdefault(term, []).append(rows + start)
        start += len(part.allowed)
    columns = {name: np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0]) if name != "uses"}
    return Evidence(uses={term: np.concatenate(rows) for term, rows in uses.items()}, **columns)


def _bm25(pool: Evidence) -> Numbers:
    score = np.zeros(len(pool.allowed))
    total = int(pool.allowed.sum())
    relative_length = pool.length / max(float(pool.length[pool.allowed].mean()), 1)
    damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT * relative_length)
    for uses in pool.uses.values():
        rows, counts = np.unique(uses[pool.allowed[uses]], return_counts=True)
        rarity = math.log(1 + (total - len(rows) + 0.5) / (len(rows) + 0.5))
        score[rows] += rarity * counts * (SATURATION + 1) / (counts + damping[rows])
    return score


def _standardised(values: Numbers, known: Mask, least_spread: float) -> Numbers:
    """Z-scores. What is not known counts as average."""
    if not known.any():
        return np.zeros(len(values))
    return np.where(known, (values - values[known].mean()) / max(float(values[known].std()), least_spread), 0)


def _with_neighbours(own: Numbers, pool: Evidence) -> Numbers:
    sitting = np.cumsum(~pool.follows)
    total = own.copy()
    for distance, share in enumerate(NEIGHBOUR_SHARES, start=1):
        shares = share * (sitting[distance:] == sitting[:-distance])
        total[distance:] += shares * own[:-distance]
        total[:-distance] += shares * own[distance:]
    # Notes have no neighbours: bring the sum back to the spread of one score, or messages would crowd them out.
    spread = math.sqrt(1 + 2 * sum(share**2 for share in NEIGHBOUR_SHARES))
    return np.where(pool.is_message, total / spread, total)
