"""Which of several entries, each known by its examples, does a message mean?"""

import asyncio
import math
import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stagedoor.language.chat_speak import points
from stagedoor.language.embeddings import DIMENSIONS, Vectors, embed
from stagedoor.language.paraphrase import chance_of_paraphrase, one_is_negated

_LIKELY = 0.7
"""A wrong answer is worse than none, so an even chance is not enough."""
_CERTAIN = 0.93
_OUTDONE = 0.08
_MOST_JUDGED = 100
_MAX_CHARACTERS = 2_000
_KEPT_EXAMPLES = 50_000  # 77 MB of vectors, over all creators.

_Groups = tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Match:
    index: int
    """The group's place in the list that was given."""
    score: float
    """Cosine similarity with the group's nearest example."""
    close: bool
    """The message says what one of the examples says, rather than something on the same topic."""


@dataclass(frozen=True)
class _Examples:
    written: list[str]
    spelled: list[str]
    vectors: Vectors


async def closest(text: str, groups: Sequence[Sequence[str]]) -> list[Match]:
    """One match for each group that has examples, best first."""
    sizes = np.array([len(group) for group in groups], dtype=int)
    if not sizes.any():
        return []
    examples = await _prepared(tuple(map(tuple, groups)))
    said = points(text[-_MAX_CHARACTERS:])
    similarities = examples.vectors @ (await embed(said)).T
    best = similarities.max(axis=1)
    owners = np.repeat(np.arange(len(groups)), sizes)
    floors = [_floor(top, int(np.count_nonzero(sizes))) for top in similarities.max(axis=0).tolist()]
    close = {
        int(owners[row])
        for row in np.argsort(-best)[:_MOST_JUDGED]
        for point, similarity, floor in zip(said, similarities[row].tolist(), floors, strict=True)
        if similarity >= floor and _is_close(examples.spelled[row], point, similarity)
    }
    filled = np.flatnonzero(sizes)
    scores = np.maximum.reduceat(best, (np.cumsum(sizes) - sizes)[filled])
    order = np.argsort(-scores, kind="stable")
    ranked = zip(filled[order].tolist(), scores[order].tolist(), strict=True)
    return [Match(index, score, index in close) for index, score in ranked]


def _floor(best: float, groups: int) -> float:
    """The least similarity worth judging.

    The more groups there are, the nearer one of them comes by luck. And a group that another clearly outdoes is not
    what the message means, unless it is very near itself.
    """
    by_luck = min(0.55 + 0.025 * math.log2(groups), 0.72)
    return max(by_luck, min(best - _OUTDONE, 0.85))


def _is_close(example: str, message: str, similarity: float) -> bool:
    if example == message:
        return True
    # The model knows few emoji, and gives all the others one vector.
    if not any(map(str.isalnum, message)):
        return False
    if similarity >= _CERTAIN and not one_is_negated(example, message):
        return True
    return chance_of_paraphrase(example, message, similarity) >= _LIKELY


_kept: OrderedDict[_Groups, _Examples] = OrderedDict()
_keeping = threading.Lock()


async def _prepared(groups: _Groups) -> _Examples:
    with _keeping:
        if groups in _kept:
            _kept.move_to_end(groups)
            return _kept[groups]
        earlier = list(_kept.values())
    examples, missing = await asyncio.to_thread(_reusing, groups, earlier)
    examples.vectors[missing] = await embed([examples.spelled[row] for row in missing])
    with _keeping:
        _kept[groups] = examples
        while len(_kept) > 1 and sum(len(kept.written) for kept in _kept.values()) > _KEPT_EXAMPLES:
            _kept.popitem(last=False)
    return examples


def _reusing(groups: _Groups, earlier: list[_Examples]) -> tuple[_Examples, list[int]]:
    """The examples, and the rows that still lack a vector: editing one saved reply must not cost ten thousand."""
    known = {text: (kept, row) for kept in earlier for row, text in enumerate(kept.written)}
    written = [example for group in groups for example in group]
    examples = _Examples(written, [], np.empty((len(written), DIMENSIONS), dtype=np.float32))
    missing = []
    for row, text in enumerate(written):
        if text in known:
            kept, there = known[text]
            examples.spelled.append(kept.spelled[there])
            examples.vectors[row] = kept.vectors[there]
        else:
            examples.spelled.append(points(text)[0])
            missing.append(row)
    return examples, missing
