"""Fine-tune the encoder on the screen's and the guards' examples: `python -m training.train_judge`."""

import argparse
import asyncio
from collections.abc import Hashable, Iterator

import numpy as np

from stagedoor.language.encoder import Encoder, checkpoint
from stagedoor.safety import judge
from stagedoor.safety.guards.learnt import FAULTS
from stagedoor.safety.screen.sieve import FLAGS
from training import fitting, guard_examples, screen_examples, screen_variants

LABELS = (*FLAGS, *FAULTS.values())


def fingerprint() -> str:
    return screen_examples.fingerprint(screen_examples.written()) + fitting.fingerprint(guard_examples.written())


def labelled(seed: int) -> Iterator[tuple[str, str, np.ndarray]]:
    """Each text with its family and its labels. A fan's message teaches only the flags, and a reply only the faults."""
    for message in screen_variants.retold(seed):
        yield message.text, message.family, _row({flag: flag in message.flags for flag in FLAGS})
    for reply in guard_examples.retold(seed):
        truth = {label: fault == reply.label for fault, label in FAULTS.items()}
        yield reply.text, f"the reply {reply.family}", _row(truth)


def _row(truth: dict[str, bool]) -> np.ndarray:
    return np.array([truth.get(label, np.nan) for label in LABELS])


def present_losses() -> dict[Hashable, float]:
    """How wrong the installed judge is on each example. Asking it costs a fifth of teaching it."""
    texts, families, truths = zip(*labelled(0), strict=True)
    odds = asyncio.run(judge.log_odds(texts, LABELS))
    losses = np.nansum(np.logaddexp(0, odds) - odds * np.array(truths), axis=1)
    return dict(zip(families, losses.tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=7_000, help="of about 30 examples each")
    parser.add_argument("--resume", action="store_true", help="go on from the installed judge, hard examples first")
    arguments = parser.parse_args()

    from training.adapter_fitting import Lesson, Tuner  # The tests read the fingerprint, and have no JAX.

    encoder, trained_on = Encoder(), fingerprint()

    def lessons(seed: int) -> list[Lesson]:
        return [Lesson(family, encoder.windows(judge.as_read(text))[0], row) for text, family, row in labelled(seed)]

    tuner = Tuner(checkpoint(), len(LABELS))
    if arguments.resume:
        with np.load(judge.ADAPTER) as saved:
            tuner.resume(saved)
    tuner.fit(lessons, arguments.steps, present_losses() if arguments.resume else {})
    np.savez_compressed(judge.ADAPTER, labels=LABELS, fingerprint=trained_on, **tuner.arrays())


if __name__ == "__main__":
    main()
