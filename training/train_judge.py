"""Fine-tune the encoder on the screen's and the guards' examples: `python -m training.train_judge`."""

from collections.abc import Iterator

import numpy as np

from stagedoor.language.encoder import Encoder, checkpoint
from stagedoor.safety import judge
from stagedoor.safety.guards.learnt import FAULTS
from stagedoor.safety.screen.sieve import FLAGS
from training import fitting, guard_examples, screen_examples

STEPS = 3_500
LABELS = (*FLAGS, *FAULTS.values())


def fingerprint() -> str:
    return screen_examples.fingerprint(screen_examples.written()) + fitting.fingerprint(guard_examples.written())


def labelled(seed: int) -> Iterator[tuple[str, str, dict[str, bool]]]:
    """Each text with its family and its labels. A fan's message teaches only the flags, and a reply only the faults."""
    for message in screen_examples.retold(seed):
        yield message.text, message.family, {flag: flag in message.flags for flag in FLAGS}
    for reply in guard_examples.retold(seed):
        yield reply.text, f"the reply {reply.family}", {label: fault == reply.label for fault, label in FAULTS.items()}


def main() -> None:
    from training.adapter_fitting import Lesson, Tuner  # The tests read the fingerprint, and have no JAX.

    encoder, trained_on = Encoder(), fingerprint()

    def lessons(seed: int) -> list[Lesson]:
        return [
            Lesson(family, encoder.windows(judge.as_read(text))[0], np.array([truth.get(x, np.nan) for x in LABELS]))
            for text, family, truth in labelled(seed)
        ]

    tuner = Tuner(checkpoint(), len(LABELS))
    tuner.fit(lessons, STEPS)
    np.savez_compressed(judge.ADAPTER, labels=LABELS, fingerprint=trained_on, **tuner.arrays())


if __name__ == "__main__":
    main()
