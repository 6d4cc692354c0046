"""Fine-tune the English encoder on the screen's English examples: `python -m training.train_referee`."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sentencepiece import SentencePieceProcessor

from stagedoor.language import english_encoder
from stagedoor.language.english_conversion import sentencepiece_model
from stagedoor.safety.screen.referee import REFEREE
from stagedoor.safety.screen.sieve import FLAGS
from training import screen_examples, screen_variants, tuning


def fingerprint() -> str:
    return screen_examples.fingerprint(screen_examples.for_the_referee())


def labelled(seed: int) -> Iterator[tuning.Labelled]:
    for message in screen_variants.retold(screen_examples.for_the_referee(), seed):
        yield message.text, message.family, np.array([flag in message.flags for flag in FLAGS], dtype=float)


def main() -> None:
    options = tuning.arguments(__doc__, steps=5_000)

    from training.networks import Deberta

    checkpoint = english_encoder.MODEL.checkpoint()
    tokens = partial(english_encoder.tokens, SentencePieceProcessor(model_proto=sentencepiece_model(checkpoint)))
    tuning.tune(REFEREE.adapter, Deberta(checkpoint), tokens, FLAGS, labelled, fingerprint(), options)


if __name__ == "__main__":
    main()
