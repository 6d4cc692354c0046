"""The sentence encoder, run on a batch of texts."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stagedoor.language.installing import Published, unloadable

Vectors = NDArray[np.float32]

MODEL = Published(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "sentencepiece.bpe.model",
    480,
    "stagedoor.language.conversion",
)
DIMENSIONS = 384
MAX_CHARACTERS = 20_000
"""What follows is not read: one text must not hold the encoder for seconds, and its mean has long settled."""

_START, _END, _UNKNOWN = 0, 2, 3
_WINDOW = 126  # The model was trained on 128 tokens, two of which mark the ends.
_TOKENS_PER_PASS = 512  # Bounds the working memory, which the allocator keeps.


class Encoder:
    """The published model, or the same with an adapter's fine-tuning merged in."""

    def __init__(self, adapter: Path | None = None) -> None:
        # Imported here so that commands which embed nothing start quickly.
        import ctranslate2

        folder = MODEL.install(adapter)
        try:
            self._tokenizer = _tokenizer((folder / MODEL.tokenizer).read_bytes())
            self._model = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=1)
        except (OSError, RuntimeError, ValueError) as error:
            raise unloadable(folder, error) from error

    def tokens(self, text: str) -> list[int]:
        # "replace" is for lone surrogates, which JSON can carry and UTF-8 cannot.
        pieces = self._tokenizer.encode(text[:MAX_CHARACTERS].encode(errors="replace").decode())
        # The model numbers its pieces one higher than SentencePiece, whose 0 is the unknown piece.
        return [piece + 1 if piece else _UNKNOWN for piece in pieces]

    def windows(self, text: str) -> list[list[int]]:
        """The text as the model takes it, in even parts, so that no window is a meaningless stub."""
        tokens = self.tokens(text)
        count = max(1, -(-len(tokens) // _WINDOW))
        edges = [len(tokens) * part // count for part in range(count + 1)]
        return [[_START, *tokens[edges[part] : edges[part + 1]], _END] for part in range(count)]

    def encode(self, texts: Sequence[str]) -> Vectors:
        """The mean of each text's token states, at unit length."""
        windows = [(row, window) for row, text in enumerate(texts) for window in self.windows(text)]
        sums = np.zeros((len(texts), DIMENSIONS), dtype=np.float32)
        for batch in _passes(windows):
            states = np.asarray(self._model.forward_batch([window for _, window in batch]).last_hidden_state)
            for (row, window), state in zip(batch, states, strict=True):
                sums[row] += state[: len(window)].sum(axis=0)
        sums /= np.linalg.norm(sums, axis=1, keepdims=True)
        return sums


@cache
def _tokenizer(model: bytes) -> Any:
    """One for all encoders. The same vocabulary takes 280 MB in the `tokenizers` library."""
    from sentencepiece import SentencePieceProcessor

    return SentencePieceProcessor(model_proto=model)


def _passes(windows: list[tuple[int, list[int]]]) -> Iterator[list[tuple[int, list[int]]]]:
    """Groups of like length: padding costs as much as text."""
    batch: list[tuple[int, list[int]]] = []
    for row, window in sorted(windows, key=lambda pair: len(pair[1])):
        if batch and (len(window) * (len(batch) + 1) > _TOKENS_PER_PASS or len(window) > len(batch[0][1]) + 8):
            yield batch
            batch = []
        batch.append((row, window))
    if batch:
        yield batch
