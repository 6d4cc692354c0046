"""Puts together the texts that say the same thing."""

from collections.abc import Sequence

import numpy as np

from stagedoor.language.chat_speak import points
from stagedoor.language.detect import detect_language
from stagedoor.language.embeddings import Vectors
from stagedoor.language.paraphrase import chance_of_paraphrase, one_is_negated

_WORTH_JUDGING = 0.6
_CERTAIN = 0.93
_MOST_JUDGED = 10
_CHARACTERS_READ = 500


def gist(text: str) -> str:
    """The form of a message to embed: spelled out, and without its greeting."""
    return points(text[-_CHARACTERS_READ:])[0]


def group_by_meaning(
    gists: Sequence[str], vectors: Vectors, least_similarity: float = _WORTH_JUDGING
) -> list[list[int]]:
    """Places in `gists`, the most typical of each group first. A group has one language, as its answer will. Blocks."""
    languages = [detect_language(text) for text in gists]
    groups: list[list[int]] = []
    leaders = np.empty_like(vectors)
    for index, vector in enumerate(vectors):
        similarities = leaders[: len(groups)] @ vector
        for near in np.argsort(-similarities)[:_MOST_JUDGED]:
            leader, similarity = groups[near][0], float(similarities[near])
            clash = {languages[leader], languages[index]} == {"en", "fr"}
            if similarity >= least_similarity and not clash and _same(gists[leader], gists[index], similarity):
                groups[near].append(index)
                break
        else:
            leaders[len(groups)] = vector
            groups.append([index])
    return [_typical_first(group, vectors) for group in groups]


def _same(first: str, second: str, similarity: float) -> bool:
    if first == second or (similarity >= _CERTAIN and not one_is_negated(first, second)):
        return True
    return max(chance_of_paraphrase(*pair, similarity) for pair in ((first, second), (second, first))) >= 0.5


def _typical_first(group: list[int], vectors: Vectors) -> list[int]:
    closeness = vectors[group] @ vectors[group].mean(axis=0)
    return [group[place] for place in np.argsort(-closeness.round(4), kind="stable")]
