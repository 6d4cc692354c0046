"""The sentence encoder: installing it once, and running it on a batch."""

import hashlib
import logging
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from stagedoor.domain.errors import SetupError
from stagedoor.domain.phrase import Phrase
from stagedoor.language.downloads import cache_folder, fetch, unwritable

Vectors = NDArray[np.float32]

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
DIMENSIONS = 384
MAX_CHARACTERS = 20_000
"""What follows is not read: one text must not hold the encoder for seconds, and its mean has long settled."""

_TOKENIZER = "sentencepiece.bpe.model"
_START, _END, _UNKNOWN = 0, 2, 3
_WINDOW = 126  # The model was trained on 128 tokens, two of which mark the ends.
_TOKENS_PER_PASS = 512  # Bounds the working memory, which the allocator keeps.

log = logging.getLogger(__name__)


class Encoder:
    """The published model, or the same with an adapter's fine-tuning merged in."""

    def __init__(self, adapter: Path | None = None) -> None:
        # Imported here so that commands which embed nothing start quickly.
        import ctranslate2

        folder = install(adapter)
        try:
            self._tokenizer = _tokenizer((folder / _TOKENIZER).read_bytes())
            self._model = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=1)
        except (OSError, RuntimeError, ValueError) as error:
            raise SetupError(
                Phrase(
                    "The language model in {folder} cannot be loaded ({cause}). Delete that folder and start again.",
                    folder=str(folder),
                    cause=str(error),
                )
            ) from error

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


def install(adapter: Path | None = None) -> Path:
    """The converted model's folder. It appears whole or not at all, however many processes ask at once."""
    tuning = f"-{hashlib.sha256(adapter.read_bytes()).hexdigest()[:12]}" if adapter else ""
    folder = cache_folder() / f"{MODEL.partition('/')[2]}{tuning}-int8"
    if folder.is_dir():
        return folder
    try:
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                _convert_into(folder, adapter)
    except OSError as error:
        raise unwritable(folder.parent, error) from error
    return folder


def checkpoint() -> Path:
    """The published model's folder, downloaded if need be."""
    return fetch(MODEL, ["config.json", _TOKENIZER, "model.safetensors"])


def _convert_into(folder: Path, adapter: Path | None) -> None:
    log.info("Preparing %s from the language model (a download of 480 MB). This happens once.", folder.name)
    source = checkpoint()
    partial = Path(f"{folder}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    command = [sys.executable, "-m", "stagedoor.language.conversion", str(source), str(partial)]
    command += [str(adapter)] if adapter else []
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode:
        shutil.rmtree(partial, ignore_errors=True)
        raise SetupError(
            Phrase(
                "Could not convert the language model ({cause}). This needs 1.5 GB of memory and 150 MB of disk. "
                "If you have both, delete {folder} and start again.",
                cause=result.stderr.strip().rpartition("\n")[2] or result.returncode,
                folder=str(source.parents[1]),
            )
        )
    shutil.copyfile(source / _TOKENIZER, partial / _TOKENIZER)
    partial.rename(folder)
