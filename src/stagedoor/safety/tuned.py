"""An encoder that `training/` has fine-tuned to score labels."""

import asyncio
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np

from stagedoor.language.embeddings import Encodes, Vectors, embedder_for


class TunedModel:
    """Loads on first use, and runs on a thread of its own."""

    def __init__(self, encoder: Callable[[Path], Encodes], adapter: Path) -> None:
        self.adapter = adapter
        self._head = cache(partial(_read_head, adapter))
        self._embedder = embedder_for(partial(encoder, adapter), cache_size=1_024)

    async def log_odds(self, texts: Sequence[str], labels: Sequence[str]) -> Vectors:
        """One row a text, one column for each of these labels."""
        known, head, bias = self._head()
        vectors = await asyncio.wrap_future(self._embedder.submit([as_read(text) for text in texts]))
        odds: Vectors = vectors @ head + bias
        return odds[:, [known.index(label) for label in labels]]

    def load(self) -> None:
        """Convert and load the model now rather than on the first doubt. Raises `SetupError`."""
        self._head()
        self._embedder.submit([""]).result()


def _read_head(adapter: Path) -> tuple[list[str], Vectors, Vectors]:
    with np.load(adapter) as saved:
        return saved["labels"].tolist(), saved["head"], saved["bias"]


def as_read(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().replace("’", "'")
