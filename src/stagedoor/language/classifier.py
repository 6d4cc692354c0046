"""A linear classifier over a sentence embedding and hashed features of the wording. `training/` fits it."""

import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from stagedoor.language.embeddings import Vectors
from stagedoor.language.wording import words

BUCKETS = 2**18
HEADS = Path(__file__).parent / "heads"

Features = Sequence[tuple[float, Collection[str]]]
"""Groups of feature names, each with the value that its members take."""


def ngrams(text: str) -> Features:
    """Words and word pairs, and runs of letters, which survive typos. Each group has unit length."""
    tokens = words(text)
    phrases = {f"w {word}" for word in tokens} | {f"w {a} {b}" for a, b in pairwise(["^", *tokens, "^"])}
    padded = [f" {word} " for word in set(tokens)]
    runs = {f"c{word[at : at + size]}" for word in padded for size in (3, 4, 5) for at in range(len(word) - size + 1)}
    return [(len(group) ** -0.5, group) for group in (phrases, runs) if group]


def hashed(features: Features) -> tuple[NDArray[np.int64], Vectors]:
    """The bucket and the value of each feature."""
    buckets = [zlib.crc32(name.encode(errors="replace")) % BUCKETS for _, group in features for name in group]
    values = [value for value, group in features for _ in group]
    return np.array(buckets, dtype=np.int64), np.array(values, dtype=np.float32)


@dataclass(frozen=True)
class Head:
    labels: tuple[str, ...]
    meaning: Vectors
    """One row for each dimension of the embedding, one column for each label."""
    wording: Vectors
    """One row for each bucket."""
    bias: Vectors
    fingerprint: str
    """Of the examples that it was trained on."""

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            labels = tuple(map(str, saved["labels"]))
            wording = np.zeros((BUCKETS, len(labels)), dtype=np.float32)
            wording[saved["buckets"]] = saved["wording"]
            return cls(labels, saved["meaning"], wording, saved["bias"], str(saved["fingerprint"]))

    def save(self, path: Path) -> None:
        used = np.flatnonzero(self.wording.any(axis=1)).astype(np.int32)
        np.savez_compressed(
            path,
            labels=np.array(self.labels),
            meaning=self.meaning,
            buckets=used,
            wording=self.wording[used].astype(np.float16),
            bias=self.bias,
            fingerprint=np.array(self.fingerprint),
        )
