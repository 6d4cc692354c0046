"""The sentence encoder, fine-tuned to read the screen's flags and the guards' faults. `training/` tunes it.

An ordinary embedding puts "this workout killed me" close to "I want to kill myself"; tuning draws them apart. It costs
one more pass through a model, so the screen and the guards bring it only what they have some reason to doubt.
"""

import asyncio
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from stagedoor.language.classifier import HEADS
from stagedoor.language.embeddings import Embedder, Vectors, embedder_for

ADAPTER = HEADS / "judge.npz"


class _Model(NamedTuple):
    embedder: Embedder
    labels: list[str]
    head: Vectors
    bias: Vectors


async def log_odds(texts: Sequence[str], labels: Sequence[str]) -> Vectors:
    """One row a text, one column for each of these labels."""
    model = _model()
    vectors = await asyncio.wrap_future(model.embedder.submit([as_read(text) for text in texts]))
    odds: Vectors = vectors @ model.head + model.bias
    return odds[:, [model.labels.index(label) for label in labels]]


def as_read(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().replace("’", "'")


def load() -> None:
    """Convert and load the model now rather than on the first doubt. Raises `SetupError`."""
    _model().embedder.submit([""]).result()


@cache
def _model() -> _Model:
    with np.load(ADAPTER) as saved:
        return _Model(embedder_for(ADAPTER, cache_size=1_024), saved["labels"].tolist(), saved["head"], saved["bias"])
