"""The published encoders that can be fine-tuned, as JAX computes them with an adapter's changes."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from safetensors.numpy import load_file

from stagedoor.language import deberta

Weights = dict[str, Any]


class Network(ABC):
    matrices: Sequence[str]
    """Those of each layer that fine-tuning changes."""
    learning_rate: float

    def __init__(self, checkpoint: Path) -> None:
        self._config = json.loads((checkpoint / "config.json").read_text(encoding="utf-8"))
        saved = load_file(checkpoint / "model.safetensors")
        weights = {name.removeprefix("deberta."): value for name, value in saved.items()}
        self._words = weights.pop("embeddings.word_embeddings.weight")
        self.width: int = self._words.shape[1]
        layers = range(self._config["num_hidden_layers"])
        names = [name.removeprefix("encoder.layer.0.") for name in weights if name.startswith("encoder.layer.0.")]
        stacked = {name: jnp.stack([weights.pop(f"encoder.layer.{n}.{name}") for n in layers]) for name in names}
        self.frozen: Weights = weights | {"layers": stacked}

    def inputs(self, tokens: Sequence[int]) -> np.ndarray:
        return self._words[list(tokens)]

    @abstractmethod
    def states(self, weights: Weights, inputs: jax.Array, apart: jax.Array) -> jax.Array:
        """The last layer's output, rows by tokens by width. `apart` is added to the attention scores."""


class Bert(Network):
    matrices = (
        *(f"attention.self.{part}" for part in ("query", "key", "value")),
        *("attention.output.dense", "intermediate.dense", "output.dense"),
    )
    learning_rate = 1.5e-3

    def inputs(self, tokens: Sequence[int]) -> np.ndarray:
        places = self.frozen["embeddings.position_embeddings.weight"][: len(tokens)]
        return super().inputs(tokens) + places + self.frozen["embeddings.token_type_embeddings.weight"][0]

    def states(self, weights: Weights, inputs: jax.Array, apart: jax.Array) -> jax.Array:
        by_head = (*inputs.shape[:2], self._config["num_attention_heads"], -1)

        def layer(states: jax.Array, its: Weights) -> tuple[jax.Array, None]:
            query, key, value = (
                _dense(its, name, states).reshape(by_head).swapaxes(1, 2) for name in self.matrices[:3]
            )
            attention = jax.nn.softmax(query @ key.swapaxes(2, 3) * query.shape[-1] ** -0.5 + apart)
            attended = (attention @ value).swapaxes(1, 2).reshape(states.shape)
            states = _norm(its, "attention.output", states + _dense(its, "attention.output.dense", attended))
            inner = jax.nn.gelu(_dense(its, "intermediate.dense", states), approximate=False)
            return _norm(its, "output", states + _dense(its, "output.dense", inner)), None

        return jax.lax.scan(layer, _norm(weights, "embeddings", inputs), weights["layers"])[0]


class Deberta(Network):
    matrices = deberta.MATRICES
    learning_rate = 1e-3

    def states(self, weights: Weights, inputs: jax.Array, apart: jax.Array) -> jax.Array:
        distances = deberta.normalised(weights["encoder.rel_embeddings.weight"], weights, "encoder")

        def layer(states: jax.Array, its: Weights) -> tuple[jax.Array, None]:
            return deberta.layer(states, distances, apart, partial(_dense, its), its), None

        return jax.lax.scan(layer, deberta.normalised(inputs, weights, "embeddings"), weights["layers"])[0]


def _dense(weights: Weights, name: str, states: jax.Array) -> jax.Array:
    flat = states.reshape(-1, states.shape[-1])
    change = flat @ weights[f"{name}.down"] @ weights[f"{name}.up"]
    return (flat @ weights[f"{name}.weight"].T + weights[f"{name}.bias"] + change).reshape(*states.shape[:-1], -1)


def _norm(weights: Weights, name: str, states: jax.Array) -> jax.Array:
    standard = jax.nn.standardize(states, epsilon=1e-12, algorithm="stable")
    return standard * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]
