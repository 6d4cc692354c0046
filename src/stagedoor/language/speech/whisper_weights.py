"""Whisper's published weights in CTranslate2's format. Its own converter would need PyTorch."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from stagedoor.language import downloads

REPOSITORY = "openai/whisper-base"
_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")

Weights = dict[str, NDArray[np.float32]]


def converted() -> Path:
    """The converted model's folder, which appears whole or not at all. Blocks the first time."""
    folder = downloads.cache_folder() / "whisper-base-int8"
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.is_dir():
            source = downloads.fetch(REPOSITORY, _FILES)
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                partial = Path(scratch) / "model"
                partial.mkdir()
                _convert(source, partial)
                partial.rename(folder)
    return folder


def _convert(source: Path, target: Path) -> None:
    from ctranslate2.specs import WhisperSpec
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    config = json.loads((source / "config.json").read_bytes())
    generation = json.loads((source / "generation_config.json").read_bytes())
    weights = {name.removeprefix("model."): value for name, value in load_file(source / "model.safetensors").items()}

    sizes = ("encoder_layers", "encoder_attention_heads", "decoder_layers", "decoder_attention_heads")
    spec = WhisperSpec(*(config[size] for size in sizes))
    _fill_stack(spec.encoder, weights, "encoder")
    _fill_stack(spec.decoder, weights, "decoder")
    _fill_linear(spec.encoder.conv1, weights, "encoder.conv1")
    _fill_linear(spec.encoder.conv2, weights, "encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights["decoder.embed_tokens.weight"]

    ids = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)
    # Older tokenizer files leave out the timestamps, which end the vocabulary in steps of 20 ms.
    spec.register_vocabulary(tokens + [f"<|{step / 50:.2f}|>" for step in range(config["vocab_size"] - len(tokens))])
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())

    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def _fill_stack(stack: Any, weights: Weights, name: str) -> None:
    stack.position_encodings.encodings = weights[f"{name}.embed_positions.weight"]
    _fill_norm(stack.layer_norm, weights, f"{name}.layer_norm")
    for number, layer in enumerate(stack.layer):
        prefix = f"{name}.layers.{number}"
        _fill_attention(layer.self_attention, weights, f"{prefix}.self_attn", fused=("qkv",))
        if name == "decoder":
            _fill_attention(layer.attention, weights, f"{prefix}.encoder_attn", fused=("q", "kv"))
        _fill_norm(layer.ffn.layer_norm, weights, f"{prefix}.final_layer_norm")
        _fill_linear(layer.ffn.linear_0, weights, f"{prefix}.fc1")
        _fill_linear(layer.ffn.linear_1, weights, f"{prefix}.fc2")


def _fill_attention(attention: Any, weights: Weights, name: str, fused: tuple[str, ...]) -> None:
    _fill_norm(attention.layer_norm, weights, f"{name}_layer_norm")
    for linear, projections in zip(attention.linear[:-1], fused, strict=True):
        _fill_linear(linear, weights, *(f"{name}.{projection}_proj" for projection in projections))
    _fill_linear(attention.linear[-1], weights, f"{name}.out_proj")


def _fill_linear(linear: Any, weights: Weights, *names: str) -> None:
    matrices = {name: weights[f"{name}.weight"] for name in names}
    linear.weight = np.concatenate(list(matrices.values()))
    # Whisper's key projections have no bias.
    linear.bias = np.concatenate(
        [weights.get(f"{name}.bias", np.zeros(len(matrix), np.float32)) for name, matrix in matrices.items()]
    )


def _fill_norm(norm: Any, weights: Weights, name: str) -> None:
    norm.gamma, norm.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]
