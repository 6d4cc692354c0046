"""Fine-tune the encoder on the screen's and the guards' examples: `python -m training.train_judge`."""

from collections.abc import Iterator

import numpy as np

from stagedoor.language.encoder import MODEL, Encoder
from stagedoor.safety.guards.learnt import FAULTS
from stagedoor.safety.judge import JUDGE
from stagedoor.safety.screen.sieve import FLAGS
from training import fitting, guard_examples, screen_examples, screen_variants, tuning

LABELS = (*FLAGS, *FAULTS.values())


def fingerprint() -> str:
    return screen_examples.fingerprint(screen_examples.written()) + fitting.fingerprint(guard_examples.written())


def labelled(seed: int) -> Iterator[tuning.Labelled]:
    """Each text with its family and its labels. A fan's message teaches only the flags, and a reply only the faults."""
    for message in screen_variants.retold(screen_examples.written(), seed):
        yield message.text, message.family, _row({flag: flag in message.flags for flag in FLAGS})
    for reply in guard_examples.retold(seed):
        truth = {label: fault == reply.label for fault, label in FAULTS.items()}
        yield reply.text, f"the reply {reply.family}", _row(truth)


def _row(truth: dict[str, bool]) -> np.ndarray:
    return np.array([truth.get(label, np.nan) for label in LABELS])


def main() -> None:
    options = tuning.arguments(__doc__, steps=7_000)

    from training.networks import Bert

    encoder, network = Encoder(), Bert(MODEL.checkpoint())
    tuning.tune(JUDGE.adapter, network, lambda text: encoder.windows(text)[0], LABELS, labelled, fingerprint(), options)


if __name__ == "__main__":
    main()
