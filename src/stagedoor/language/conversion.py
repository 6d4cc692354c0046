"""Turns a BERT checkpoint into an int8 CTranslate2 model, without PyTorch.

Run as `python -m stagedoor.language.conversion SOURCE TARGET [ADAPTER]`. It takes about a gigabyte, which only a
process of its own is sure to give back.
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import specs
from ctranslate2.specs.common_spec import EmbeddingsMerge
from safetensors.numpy import load_file

from stagedoor.language.encoder import MODEL


def convert(source: Path, target: Path, adapter: Path | None = None) -> None:
    config = json.loads((source / "config.json").read_text(encoding="utf-8"))
    weights = load_file(source / "model.safetensors")
    if adapter:
        merge_adapter(adapter, weights)

    def linear(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = weights[f"{name}.LayerNorm.weight"], weights[f"{name}.LayerNorm.bias"]

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
        num_source_embeddings=2,
        embeddings_merge=EmbeddingsMerge.ADD,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    encoder.embeddings[1].weight = weights["embeddings.token_type_embeddings.weight"]
    encoder.position_encodings.encodings = weights["embeddings.position_embeddings.weight"]
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        prefix = f"encoder.layer.{number}"
        attention = layer.self_attention
        linear(attention.linear[0], *(f"{prefix}.attention.self.{part}" for part in ("query", "key", "value")))
        linear(attention.linear[1], f"{prefix}.attention.output.dense")
        norm(attention.layer_norm, f"{prefix}.attention.output")
        linear(layer.ffn.linear_0, f"{prefix}.intermediate.dense")
        linear(layer.ffn.linear_1, f"{prefix}.output.dense")
        norm(layer.ffn.layer_norm, f"{prefix}.output")

    model = specs.TransformerEncoderModelSpec(encoder)
    model.config.layer_norm_epsilon = config["layer_norm_eps"]
    # The format demands a vocabulary, but the model is only ever given token ids.
    model.register_vocabulary([str(number) for number in range(config["vocab_size"])])
    model.validate()
    model.optimize(quantization="int8")
    model.save(str(target))
    shutil.copyfile(source / MODEL.tokenizer, target / MODEL.tokenizer)


def merge_adapter(adapter: Path, weights: dict[str, Any]) -> None:
    """An adapter holds, for each layer, two thin matrices whose product is what fine-tuning added to a matrix."""
    with np.load(adapter) as saved:
        for name in (key.removesuffix(".down") for key in saved if key.endswith(".down")):
            changes = saved[f"{name}.down"].astype(np.float32) @ saved[f"{name}.up"].astype(np.float32)
            for number, change in enumerate(changes):
                weights[f"encoder.layer.{number}.{name}.weight"] += change.T


if __name__ == "__main__":
    convert(*map(Path, sys.argv[1:]))
