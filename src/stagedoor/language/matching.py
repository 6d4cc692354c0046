"""Which of several entries, each known by its examples, does a message mean?"""

from collections.abc import Sequence
from dataclasses import dataclass

from stagedoor.language.embeddings import embed


@dataclass(frozen=True)
class Match:
    index: int
    score: float
    close: bool


async def closest(text: str, groups: Sequence[Sequence[str]]) -> list[Match]:
    """One match for each group that has examples, best first."""
    owners = [index for index, group in enumerate(groups) for _ in group]
    vectors = await embed([text, *(example for group in groups for example in group)])
    best: dict[int, float] = {}
    for index, score in zip(owners, (vectors[1:] @ vectors[0]).tolist(), strict=True):
        best[index] = max(score, best.get(index, -1))
    return [Match(index, best[index], best[index] >= 0.6) for index in sorted(best, key=lambda index: -best[index])]
