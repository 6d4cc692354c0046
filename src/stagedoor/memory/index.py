"""The searchable form of a creator's notes, or of one fan's messages, held in memory."""

import re
import textwrap
import threading
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal

import numpy as np

from stagedoor.domain.conversation import Author, Hit
from stagedoor.language.embeddings import DIMENSIONS, Vectors
from stagedoor.memory.keywords import months_named, terms
from stagedoor.memory.scoring import Evidence, scores

# About 100 tokens, of the 128 that the embedding model reads.
PIECE_CHARACTERS = 400
# Messages further apart than this are about different things.
SITTING_GAP = timedelta(hours=3)

_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_SENTENCE_BREAK = re.compile(r"(?<=[.!?…\n])(?=\s)|(?<=\n)")
_TRAITS = np.dtype(
    [("length", "f4"), ("embedded", "?"), ("is_message", "?"), ("follows", "?"), ("month", "i1"), ("speaker", "i4")]
)


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    id: str
    """The pieces of one long note share its id."""
    text: str
    source: Literal["knowledge", "message"]
    vector: Vectors | None
    """Without one, the entry is found by its words and its neighbours."""
    author: Author | None = None
    sent_at: datetime | None = None
    speaker: str = ""


class Index:
    """Entries in order of time. It only grows: to edit or remove one, build it again. Threads may share it."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._lock = threading.Lock()
        self._entries: list[Entry] = []
        self._rows_of_id: defaultdict[str, list[int]] = defaultdict(list)
        # A row stands once for each time that it uses the term.
        self._rows_of_term: defaultdict[str, array[int]] = defaultdict(lambda: array("i"))
        self._speakers: dict[str, int] = {}
        self._traits = np.zeros(0, _TRAITS)
        self._vectors = np.zeros((0, DIMENSIONS), np.float32)
        self.extend(entries)

    def __len__(self) -> int:
        return len(self._entries)

    def extend(self, entries: Iterable[Entry]) -> None:
        analysed = [(entry, terms(entry.text)) for entry in entries]
        with self._lock:
            self._make_room(len(self) + len(analysed))
            for entry, words in analysed:
                self._append(entry, words)

    def _make_room(self, rows: int) -> None:
        if rows > len(self._traits):
            # Growing by a share of the size keeps the copying per message constant.
            extra = max(rows - len(self._traits), len(self._traits) // 4)
            self._traits = np.concatenate([self._traits, np.zeros(extra, _TRAITS)])
            self._vectors = np.concatenate([self._vectors, np.zeros((extra, DIMENSIONS), np.float32)])

    def _append(self, entry: Entry, words: list[str]) -> None:
        row = len(self)
        is_message = entry.source == "message"
        if entry.vector is not None:
            self._vectors[row] = entry.vector
        self._traits[row] = (
            len(words),
            entry.vector is not None,
            is_message,
            row > 0 and _same_sitting(self._entries[-1], entry),
            entry.sent_at.month if is_message and entry.sent_at else 0,
            self._speakers.setdefault(entry.speaker, len(self._speakers)),
        )
        for word in words:
            self._rows_of_term[word].append(row)
        self._rows_of_id[entry.id].append(row)
        # The matrix holds the vector now; keeping the entry's too would double the memory.
        self._entries.append(replace(entry, vector=None))

    def _evidence(self, query: str, query_vector: Vectors | None, exclude: Set[str]) -> Evidence:
        wanted = set(terms(query))
        with self._lock:
            size = len(self)
            traits = self._traits[:size]
            names = {number: wanted.intersection(terms(name)) for name, number in self._speakers.items()}
            # In a chat, a name in the text is a greeting to that person, not what they said.
            keywords = wanted.difference(*names.values()) or wanted
            allowed = np.ones(size, bool)
            allowed[[row for entry_id in exclude for row in self._rows_of_id.get(entry_id, ())]] = False
            return Evidence(
                uses={word: np.array(self._rows_of_term[word]) for word in keywords if word in self._rows_of_term},
                cosine=np.zeros(size, np.float32) if query_vector is None else self._vectors[:size] @ query_vector,
                embedded=traits["embedded"] & (query_vector is not None),
                allowed=allowed,
                length=traits["length"],
                is_message=traits["is_message"],
                follows=traits["follows"],
                by_named_speaker=np.isin(traits["speaker"], [number for number, name in names.items() if name]),
                in_named_month=np.isin(traits["month"], months_named(query)),
            )


def rank(
    query: str, query_vector: Vectors | None, indexes: Sequence[Index], limit: int, exclude: Set[str] = frozenset()
) -> list[Hit]:
    """The best entries of all the indexes together, one for each id.

    A score says how far an entry stands out from the rest, in rough standard deviations. Entries whose id is in
    `exclude` count for nothing, so the message being answered does not pull up those around it.
    """
    if not any(indexes) or not query.strip():
        return []
    evidence = [index._evidence(query, query_vector, exclude) for index in indexes]
    score = scores(evidence)
    starts = np.cumsum([0, *(len(part.allowed) for part in evidence)])
    hits: dict[tuple[str, str], Hit] = {}
    for row in np.argsort(-score):
        if len(hits) >= limit or score[row] == -np.inf:
            break
        number = int(np.searchsorted(starts, row, side="right")) - 1
        entry = indexes[number]._entries[row - starts[number]]
        hit = Hit(entry.id, entry.text, float(score[row]), entry.source, entry.author, entry.sent_at)
        hits.setdefault((entry.source, entry.id), hit)
    return list(hits.values())


def split_note(text: str) -> list[str]:
    """Pieces short enough to embed whole, cut between paragraphs if possible, else sentences, else words."""
    pieces: list[str] = []
    for paragraph in _PARAGRAPH_BREAK.split(text):
        for part in _parts(paragraph):
            if pieces and len(pieces[-1]) + len(part.rstrip()) <= PIECE_CHARACTERS:
                pieces[-1] += part
            elif part.strip():
                pieces.append(part.lstrip())
    return [piece.strip() for piece in pieces]


def _parts(paragraph: str) -> list[str]:
    """Each with the white space that leads to it."""
    if len(paragraph) <= PIECE_CHARACTERS:
        return [f"\n\n{paragraph}"]
    parts: list[str] = []
    for sentence in _SENTENCE_BREAK.split(f"\n\n{paragraph}"):
        is_short = len(sentence) <= PIECE_CHARACTERS
        parts += [sentence] if is_short else [f" {line}" for line in textwrap.wrap(sentence, PIECE_CHARACTERS)]
    return parts


def _same_sitting(earlier: Entry, later: Entry) -> bool:
    if earlier.source != "message" or later.source != "message":
        return False
    return earlier.sent_at is None or later.sent_at is None or later.sent_at - earlier.sent_at <= SITTING_GAP
