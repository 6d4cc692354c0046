"""DeBERTa v3's arithmetic, which CTranslate2 lacks. The same lines run on NumPy to read, and on JAX to train."""

from collections.abc import Callable
from typing import Any

Array = Any
"""NumPy's or JAX's."""

MAX_TOKENS = 128
"""The published model tells distances apart one by one up to here, and only those are implemented."""
QUERY, KEY, VALUE = (f"attention.self.{part}_proj" for part in ("query", "key", "value"))
MATRICES = (QUERY, KEY, VALUE, "attention.output.dense", "intermediate.dense", "output.dense")

_HEAD_WIDTH = 64


def layer(
    states: Array, distances: Array, apart: Array, dense: Callable[[str, Array], Array], weights: dict[str, Array]
) -> Array:
    """`states` is rows by tokens by width, and `apart` is added to the attention that one token pays another.

    `distances` holds the embedding of each distance between two tokens, the most negative first, with 0 in the middle.
    """
    arrays = states.__array_namespace__()
    tokens, middle = states.shape[1], len(distances) // 2
    near = distances[None, middle - tokens : middle + tokens]
    query, key, value = (_by_head(dense(name, states)) for name in (QUERY, KEY, VALUE))
    near_query, near_key = (_by_head(dense(name, near)) for name in (QUERY, KEY))
    # Token i reads token j by what each says, and by what each makes of the distance i - j.
    scores = query @ key.mT + _by_token(query @ arrays.roll(near_key[:, :, ::-1], 1, axis=2).mT)
    scores += _by_token(key @ near_query.mT).mT
    scores = scores * (3 * _HEAD_WIDTH) ** -0.5 + apart
    shares = arrays.exp(scores - scores.max(axis=-1, keepdims=True))
    attended = (shares / shares.sum(axis=-1, keepdims=True) @ value).swapaxes(1, 2).reshape(states.shape)
    states = normalised(states + dense("attention.output.dense", attended), weights, "attention.output")
    inner = dense("intermediate.dense", states)
    # GELU by its tanh form: NumPy has no error function.
    inner *= 0.5 + 0.5 * arrays.tanh(0.7978846 * inner * (1 + 0.044715 * inner * inner))
    return normalised(states + dense("output.dense", inner), weights, "output")


def normalised(states: Array, weights: dict[str, Array], name: str) -> Array:
    centred = states - states.mean(axis=-1, keepdims=True)
    standard = centred * ((centred * centred).mean(axis=-1, keepdims=True) + 1e-7) ** -0.5
    return standard * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]


def _by_head(states: Array) -> Array:
    return states.reshape(*states.shape[:2], -1, _HEAD_WIDTH).swapaxes(1, 2)


def _by_token(by_distance: Array) -> Array:
    """From n rows of 2n columns, column n + j - i of row i as its column j. Reshaping is far cheaper than indexing."""
    *outer, tokens, _ = by_distance.shape
    shifted = by_distance.reshape(*outer, -1)[..., tokens:]
    return shifted.reshape(*outer, tokens, 2 * tokens - 1)[..., :tokens]
