"""Fine-tunes a text encoder as a classifier, with JAX, by low-rank changes to its matrices (LoRA)."""

import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import count, islice
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax

from training.networks import Network, Weights

RANK = 32
ROWS, ROW_TOKENS, ROW_TEXTS = 6, 96, 14
"""Texts are packed end to end into rows of one length, so that the step compiles once and computes no padding."""

_MASTERED = 0.1
"""An example whose loss was lower is skipped the more often, down to the share `_REVISED` of its turns."""
_REVISED = 0.25
_HEAD_SCALE = 15  # A unit vector's coordinates are small, and the head would learn too slowly.


class Lesson(NamedTuple):
    example: Hashable
    """The same for every retelling of one example."""
    tokens: Sequence[int]
    truth: np.ndarray
    """For each label 1 or 0, or NaN where the text says nothing about it."""


class Batch(NamedTuple):
    inputs: np.ndarray
    member: np.ndarray
    """Row by text by token: 1 where the token is of that text."""
    truth: np.ndarray


class Tuner:
    def __init__(self, network: Network, labels: int) -> None:
        self._network = network
        self._chance = np.random.default_rng(0)
        self._rate = network.learning_rate
        changes = {}
        for name in network.matrices:
            layers, outputs, inputs = network.frozen["layers"][f"{name}.weight"].shape
            changes[f"{name}.down"] = jnp.asarray(self._chance.normal(0, inputs**-0.5, (layers, inputs, RANK)))
            changes[f"{name}.up"] = jnp.zeros((layers, RANK, outputs))
        head = jnp.zeros((network.width, labels))
        self.learnt = {"layers": changes, "head": head, "bias": jnp.full(labels, -2.5, "float32")}

    def resume(self, saved: Mapping[str, np.ndarray]) -> None:
        """Go on from what `arrays` once gave, more gently: at the full rate, the loss doubles before it falls."""
        self._rate = self._network.learning_rate / 4
        changes = {name: jnp.asarray(saved[name], "float32") for name in self.learnt["layers"]}
        self.learnt = {"layers": changes, "head": saved["head"] / _HEAD_SCALE, "bias": saved["bias"]}

    def losses(self, lessons: Iterable[Lesson]) -> dict[Hashable, float]:
        """How wrong the adapter now is on each example. Asking costs a third of teaching."""
        loss, losses = jax.jit(self._loss), {}
        for rows in self._packed(lessons):
            losses |= _by_example(rows, loss(self.learnt, self._network.frozen, self._batch(rows))[1])
        return losses

    def fit(self, lessons_of: Callable[[int], Sequence[Lesson]], steps: int, known: Mapping[Hashable, float]) -> None:
        """`lessons_of` gives the lessons of each pass, and `known` the present loss on any of the examples."""
        warm = steps // 20
        rising, falling = optax.linear_schedule(0, 1, warm), optax.linear_schedule(1, 0, steps - warm)
        shape = optax.join_schedules([rising, falling], [warm])
        optimiser = optax.chain(optax.clip_by_global_norm(1), optax.adamw(lambda at: self._rate * shape(at)))

        @jax.jit
        def step(learnt: Weights, state: optax.OptState, base: Weights, batch: Batch) -> tuple:
            slopes, by_text = jax.grad(self._loss, has_aux=True)(learnt, base, batch)
            updates, state = optimiser.update(slopes, state, learnt)
            return optax.apply_updates(learnt, updates), state, by_text

        state, errors, start = optimiser.init(self.learnt), dict(known), time.monotonic()
        batches = islice(self._packed(self._worth_teaching(lessons_of, errors)), steps)
        for number, rows in enumerate(batches, start=1):
            self.learnt, state, by_text = step(self.learnt, state, self._network.frozen, self._batch(rows))
            errors |= _by_example(rows, by_text)
            if number % 100 == 0:
                mean, minutes = np.mean(list(errors.values())), (time.monotonic() - start) / 60
                print(
                    f"Step {number}/{steps}: loss {mean:.3f} on {len(errors)} examples, {minutes:.0f} min", flush=True
                )

    def _worth_teaching(
        self, lessons_of: Callable[[int], Sequence[Lesson]], errors: Mapping[Hashable, float]
    ) -> Iterator[Lesson]:
        """Pass after pass, mostly skipping the examples that were got right last time."""
        for number in count():
            lessons = lessons_of(number)
            for at in self._chance.permutation(len(lessons)):
                if self._chance.random() < max(_REVISED, errors.get(lessons[at].example, 1) / _MASTERED):
                    yield lessons[at]

    def arrays(self) -> dict[str, np.ndarray]:
        """What was learnt, as `stagedoor.language` reads an adapter."""
        changes = {name: np.asarray(value, dtype=np.float16) for name, value in self.learnt["layers"].items()}
        return changes | {
            "head": np.asarray(self.learnt["head"] * _HEAD_SCALE),
            "bias": np.asarray(self.learnt["bias"]),
        }

    def _packed(self, lessons: Iterable[Lesson]) -> Iterator[list[list[Lesson]]]:
        rows: list[list[Lesson]] = [[] for _ in range(ROWS)]
        for lesson in filter(lambda lesson: len(lesson.tokens) <= ROW_TOKENS, lessons):
            room = ROW_TOKENS - len(lesson.tokens)
            fitting = [row for row in rows if len(row) < ROW_TEXTS and sum(len(its.tokens) for its in row) <= room]
            if not fitting:
                yield rows
                fitting = rows = [[] for _ in range(ROWS)]
            fitting[0].append(lesson)
        yield rows

    def _batch(self, rows: list[list[Lesson]]) -> Batch:
        inputs = np.zeros((ROWS, ROW_TOKENS, self._network.width), dtype=np.float32)
        member = np.zeros((ROWS, ROW_TEXTS, ROW_TOKENS), dtype=np.float32)
        truth = np.full((ROWS, ROW_TEXTS, len(self.learnt["bias"])), np.nan, dtype=np.float32)
        for row, lessons in enumerate(rows):
            end = 0
            for place, lesson in enumerate(lessons):
                start, end = end, end + len(lesson.tokens)
                inputs[row, start:end] = self._network.inputs(lesson.tokens)
                member[row, place, start:end] = 1
                truth[row, place] = lesson.truth
        return Batch(inputs, member, truth)

    def _loss(self, learnt: Weights, base: Weights, batch: Batch) -> tuple[jax.Array, jax.Array]:
        """The mean, and each text's."""
        errors = optax.sigmoid_binary_cross_entropy(self._logits(learnt, base, batch), jnp.nan_to_num(batch.truth))
        by_text = (errors * jnp.isfinite(batch.truth)).sum(axis=-1)
        return by_text.sum() / batch.member.any(axis=-1).sum(), by_text

    def _logits(self, learnt: Weights, base: Weights, batch: Batch) -> jax.Array:
        """The forward pass, in which a token sees only its own text, then a linear head on each text's embedding."""
        apart = -1e4 * (1 - jnp.einsum("rta,rtb->rab", batch.member, batch.member))[:, None]
        sums = batch.member @ self._network.states(
            base | {"layers": base["layers"] | learnt["layers"]}, batch.inputs, apart
        )
        embeddings = sums * jax.lax.rsqrt((sums**2).sum(axis=-1, keepdims=True) + 1e-6)
        return embeddings @ learnt["head"] * _HEAD_SCALE + learnt["bias"]


def _by_example(rows: list[list[Lesson]], by_text: jax.Array) -> dict[Hashable, float]:
    return {
        lesson.example: loss
        for lessons, losses in zip(rows, by_text.tolist(), strict=True)
        for lesson, loss in zip(lessons, losses, strict=False)
    }
