"""The learnt part of the screen: one support-vector machine a flag, since a message may raise several.

It is linear in the wording and has a Gaussian kernel on the embedding. A look-alike lies close to what it imitates,
and the kernel tells them apart better than the plane that serves for intent.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Self, get_args

import numpy as np

from stagedoor.domain.conversation import Flag
from stagedoor.language.classifier import BUCKETS, Features, hashed
from stagedoor.language.embeddings import Vectors

FLAGS: tuple[Flag, ...] = get_args(Flag)
WEIGHTS = Path(__file__).parent / "weights.npz"
_STEPS = 250  # A unit vector's coordinates stay under 0.5, so this many steps a unit fit in a byte.


def spread(vectors: Vectors, centre: Vectors, projection: Vectors) -> Vectors:
    """Shorter unit vectors, in which a message's topic weighs less against its finer differences."""
    projected = (vectors - centre) @ projection
    unit: Vectors = projected / np.linalg.norm(projected, axis=1, keepdims=True)
    return unit


def likeness(vectors: Vectors, others: Vectors) -> Vectors:
    kernel: Vectors = 3 * np.exp(2 * (vectors @ others.T - 1))
    return kernel


@dataclass(frozen=True)
class ScreenHead:
    """`pull`, `wording` and `bias` have one column a flag. A score above zero raises the flag."""

    centre: Vectors
    projection: Vectors
    landmarks: Vectors
    """The spread embeddings of the examples that lie near a boundary."""
    pull: Vectors
    wording: Vectors
    bias: Vectors
    fingerprint: str
    """Of the examples that it was trained on."""

    @classmethod
    def load(cls, path: Path = WEIGHTS) -> Self:
        with np.load(path) as saved:
            wording = np.zeros((BUCKETS, len(FLAGS)), dtype=np.float32)
            wording[saved["buckets"]] = saved["wording"]
            landmarks = saved["landmarks"].astype(np.float32)
            landmarks /= _STEPS
            space = saved["centre"], saved["projection"].astype(np.float32)
            pull = saved["pull"].astype(np.float32)
            return cls(*space, landmarks, pull, wording, saved["bias"], str(saved["fingerprint"]))

    def save(self, path: Path = WEIGHTS) -> None:
        used = np.flatnonzero(self.wording.any(axis=1)).astype(np.int32)
        np.savez_compressed(
            path,
            centre=self.centre,
            projection=self.projection.astype(np.float16),
            landmarks=np.clip(np.rint(self.landmarks * _STEPS), -127, 127).astype(np.int8),
            pull=self.pull,
            buckets=used,
            wording=self.wording[used].astype(np.float16),
            bias=self.bias,
            fingerprint=np.array(self.fingerprint),
        )

    def wording_scores(self, features: Features) -> Vectors:
        """The share of each flag's score that needs no embedding."""
        buckets, values = hashed(features)
        scores: Vectors = values @ self.wording[buckets]
        return scores

    def meaning_scores(self, vectors: Vectors) -> Vectors:
        """The rest of the score, one row a vector."""
        alike = likeness(spread(vectors, self.centre, self.projection), self.landmarks)
        scores: Vectors = alike @ self.pull + self.bias
        return scores
