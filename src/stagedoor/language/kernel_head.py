"""A support vector classifier that weighs a message's meaning and its cues together.

A linear head adds the two up, so "I want to see" counts the same before "your dog" and before "a dentist". Here a
training example counts most when it is like the message in both at once.
"""

from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from stagedoor.language.classifier import Features, hashed
from stagedoor.language.embeddings import Vectors


def kernel(meaning: Vectors, cues: Vectors) -> Vectors:
    """How alike two messages are, from the cosines of their embeddings and of their cues."""
    alike: Vectors = np.exp(1.5 * (meaning - 1)) * (1 + 3 * cues) + cues
    return alike


@dataclass(frozen=True)
class KernelHead:
    labels: NDArray[np.str_]
    fingerprint: NDArray[np.str_]
    """Of the examples that it was trained on."""
    centre: Vectors
    projection: Vectors
    """Shortens an embedding, and evens out its directions so that topic does not drown the rest."""
    supports: Vectors
    """The projected embeddings of the examples that lie near a boundary."""
    cue_rows: NDArray[np.int32]
    cue_buckets: NDArray[np.int32]
    cue_values: Vectors
    """With the two above, a sparse matrix of the supports' cues."""
    votes: Vectors
    """One row for each support, one column for each label."""
    wording: Vectors
    """One row for each bucket."""
    bias: Vectors

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            arrays = {
                name: a.astype(np.float32) if a.dtype in (np.float16, np.int8) else a for name, a in saved.items()
            }
        arrays["supports"] /= np.linalg.norm(arrays["supports"], axis=1, keepdims=True)
        return cls(**arrays)

    def save(self, path: Path) -> None:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays |= {name: arrays[name].astype(np.float16) for name in ("projection", "cue_values", "wording")}
        arrays["supports"] = np.round(self.supports * 127 / np.abs(self.supports).max()).astype(np.int8)
        np.savez_compressed(path, **arrays)

    def probabilities(self, vector: Vectors, wording: Features, cues: Features) -> dict[str, float]:
        projected = (vector - self.centre) @ self.projection
        meaning = (self.supports @ (projected / np.linalg.norm(projected))).astype(np.float32, copy=False)
        buckets, values = hashed(wording)
        votes = kernel(meaning, self._cosines(cues)) @ self.votes
        logits = votes + values @ self.wording[buckets] + self.bias
        odds = np.exp(logits - logits.max())
        return dict(zip(self.labels.tolist(), (odds / odds.sum()).tolist(), strict=True))

    def _cosines(self, cues: Features) -> Vectors:
        """Between these cues and each support's."""
        buckets, values = hashed(cues)
        unique, places = np.unique(buckets, return_inverse=True)
        sums = np.bincount(places, values)
        cosines = np.zeros(len(self.supports), np.float32)
        for bucket, value in zip(unique.tolist(), (sums / np.linalg.norm(sums)).tolist(), strict=True):
            if (entries := self._entries_by_bucket.get(bucket)) is not None:
                cosines[self.cue_rows[entries]] += value * self.cue_values[entries]
        return cosines

    @cached_property
    def _entries_by_bucket(self) -> dict[int, NDArray[np.int64]]:
        order = np.argsort(self.cue_buckets, kind="stable")
        buckets, starts = np.unique(self.cue_buckets[order], return_index=True)
        return dict(zip(buckets.tolist(), np.split(order, starts[1:]), strict=True))
