"""In-memory search over notes and messages, by keywords and by meaning."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from stagedoor.domain.conversation import Author, Hit
from stagedoor.memory.keywords import terms


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    text: str
    source: Literal["knowledge", "message"]
    vector: NDArray[np.float32] | None
    author: Author | None = None
    sent_at: datetime | None = None
    speaker: str = ""


class Index:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.rows: list[tuple[Entry, Counter[str]]] = []
        self.extend(entries)

    def __len__(self) -> int:
        return len(self.rows)

    def extend(self, entries: Iterable[Entry]) -> None:
        self.rows.extend((entry, Counter(terms(entry.text))) for entry in entries)


def split_note(text: str) -> list[str]:
    return [piece for paragraph in re.split(r"\n\s*\n", text) for piece in textwrap.wrap(paragraph, 400)]


def rank(
    query: str,
    query_vector: NDArray[np.float32] | None,
    indexes: Sequence[Index],
    limit: int,
    exclude: Set[str] = frozenset(),
) -> list[Hit]:
    wanted = set(terms(query))
    hits: dict[str, Hit] = {}
    for entry, counts in (row for index in indexes for row in index.rows if row[0].id not in exclude):
        score = len(wanted & counts.keys()) / max(len(wanted), 1)
        if entry.vector is not None and query_vector is not None:
            score += float(entry.vector @ query_vector)
        if score > 0 and (entry.id not in hits or score > hits[entry.id].score):
            hits[entry.id] = Hit(entry.id, entry.text, score, entry.source, entry.author, entry.sent_at)
    return sorted(hits.values(), key=lambda hit: -hit.score)[:limit]
