"""A second encoder, slower and for English only, which follows who does what in a sentence more closely."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file
from sentencepiece import SentencePieceProcessor

from stagedoor.language import deberta
from stagedoor.language.encoder import Vectors
from stagedoor.language.installing import Published, unloadable

MODEL = Published("cross-encoder/nli-deberta-v3-xsmall", "tokenizer.json", 290, "stagedoor.language.english_conversion")
TOKENIZER, WEIGHTS, WORDS = "sentencepiece.model", "layers.safetensors", "words.npy"

_START, _END = 1, 2
_LAYERS = 12


class EnglishEncoder:
    def __init__(self, adapter: Path) -> None:
        folder = MODEL.install(adapter)
        try:
            self._tokenizer = SentencePieceProcessor(model_proto=(folder / TOKENIZER).read_bytes())
            # Mapped, since most of the 128,000 words are never read.
            self._words = np.load(folder / WORDS, mmap_mode="r")
            self._weights = load_file(folder / WEIGHTS)
        except (OSError, EOFError, RuntimeError, ValueError, SafetensorError) as error:
            raise unloadable(folder, error) from error
        self._distances = deberta.normalised(self._weights["encoder.rel_embeddings.weight"], self._weights, "encoder")
        self._layers = [_under(f"encoder.layer.{number}.", self._weights) for number in range(_LAYERS)]

    def encode(self, texts: Sequence[str]) -> Vectors:
        """The mean of each text's token states, at unit length."""
        sums = np.array([self._states(tokens(self._tokenizer, text)).sum(axis=0) for text in texts])
        vectors: Vectors = sums / np.linalg.norm(sums, axis=1, keepdims=True)
        return vectors

    def _states(self, numbers: list[int]) -> Vectors:
        states = deberta.normalised(self._words[numbers].astype(np.float32)[None], self._weights, "embeddings")
        for weights in self._layers:
            states = deberta.layer(states, self._distances, 0, partial(_dense, weights), weights)
        last: Vectors = states[0]
        return last


def tokens(tokenizer: SentencePieceProcessor, text: str) -> list[int]:
    """The start of the text, as the model takes it."""
    # "replace" is for lone surrogates, which JSON can carry and UTF-8 cannot.
    pieces = tokenizer.encode(" ".join(text.encode(errors="replace").decode().split()))
    return [_START, *pieces[: deberta.MAX_TOKENS - 2], _END]


def _under(prefix: str, weights: dict[str, Vectors]) -> dict[str, Vectors]:
    return {name.removeprefix(prefix): value for name, value in weights.items() if name.startswith(prefix)}


def _dense(weights: dict[str, Vectors], name: str, states: Vectors) -> Vectors:
    # The matrix is widened at each use: kept so, the model would take 65 MB more.
    product = (weights[f"{name}.weight"].astype(np.float32) @ states[0].T).T
    output: Vectors = product[None] * weights[f"{name}.scale"] + weights[f"{name}.bias"]
    return output
