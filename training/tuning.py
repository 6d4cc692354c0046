"""The command that tunes the judge or the referee."""

import argparse
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from stagedoor.safety.tuned import as_read

if TYPE_CHECKING:
    from training.networks import Network

Labelled = tuple[str, str, np.ndarray]
"""A text, its family, and for each label 1, 0 or NaN."""


def arguments(description: str | None, steps: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--steps", type=int, default=steps, help="of 30 to 40 examples each")
    parser.add_argument("--resume", action="store_true", help="go on from the installed adapter, hard examples first")
    return parser.parse_args()


def tune(
    adapter: Path,
    network: "Network",
    tokens: Callable[[str], Sequence[int]],
    labels: Sequence[str],
    labelled: Callable[[int], Iterable[Labelled]],
    fingerprint: str,
    options: argparse.Namespace,
) -> None:
    from training.adapter_fitting import Lesson, Tuner  # The tests read the fingerprints, and have no JAX.

    def lessons(seed: int) -> list[Lesson]:
        return [Lesson(family, tokens(as_read(text)), row) for text, family, row in labelled(seed)]

    tuner, losses = Tuner(network, len(labels)), {}
    if options.resume:
        with np.load(adapter) as saved:
            tuner.resume(saved)
        losses = tuner.losses(lessons(0))
    tuner.fit(lessons, options.steps, losses)
    np.savez_compressed(adapter, labels=labels, fingerprint=fingerprint, **tuner.arrays())
