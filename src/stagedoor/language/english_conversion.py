"""Turns a DeBERTa checkpoint and an adapter into the files that the English encoder reads.

Run as `python -m stagedoor.language.english_conversion SOURCE TARGET ADAPTER`, in a process that gives its memory back.
"""

import json
import sys
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

from stagedoor.language import deberta
from stagedoor.language.conversion import merge_adapter
from stagedoor.language.english_encoder import TOKENIZER, WEIGHTS, WORDS


def convert(source: Path, target: Path, adapter: Path) -> None:
    saved = load_file(source / "model.safetensors")
    weights = {name.removeprefix("deberta."): value for name, value in saved.items() if name.startswith("deberta.")}
    merge_adapter(adapter, weights)
    # The first step normalises each word's vector, which makes its scale needless.
    np.save(target / WORDS, _in_eight_bits(weights.pop("embeddings.word_embeddings.weight"))[0])
    for name in [key.removesuffix(".weight") for key in weights]:
        if name.endswith(deberta.MATRICES):
            weights[f"{name}.weight"], weights[f"{name}.scale"] = _in_eight_bits(weights[f"{name}.weight"])
    save_file(weights, target / WEIGHTS)
    (target / TOKENIZER).write_bytes(sentencepiece_model(source))


def sentencepiece_model(source: Path) -> bytes:
    """The checkpoint's vocabulary for SentencePiece: it takes over 100 MB in the `tokenizers` library."""
    published = json.loads((source / "tokenizer.json").read_text(encoding="utf-8"))["model"]
    model, kinds = ModelProto(), ModelProto.SentencePiece
    for number, (piece, score) in enumerate(published["vocab"]):
        # The markers score 0. As control pieces they cannot be typed.
        kind = kinds.UNKNOWN if number == published["unk_id"] else kinds.NORMAL if score else kinds.CONTROL
        model.pieces.add(piece=piece, score=score, type=kind)
    serialised: bytes = model.SerializeToString()
    return serialised


def _in_eight_bits(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers, and what to multiply each row of them by."""
    scale = np.abs(matrix).max(axis=1).clip(min=1e-9) / 127
    return np.rint(matrix / scale[:, None]).astype(np.int8), scale


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
