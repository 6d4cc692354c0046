"""Train the screen's sieve: `python -m training.train_screen`."""

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from stagedoor.language.classifier import BUCKETS, Head
from stagedoor.language.embeddings import DIMENSIONS, embed_now
from stagedoor.safety.screen import sieve
from training.fitting import sparse_rows
from training.screen_examples import fingerprint, written
from training.screen_variants import retold

STRENGTH = 3
MEANING_WEIGHT = 1.5
"""Of the embedding, against each group of n-grams."""


def main() -> None:
    messages = retold(written(), seed=100)
    wording = sparse_rows([sieve.features(message.text) for message in messages])
    used = np.flatnonzero(wording.getnnz(axis=0) > 1)
    meaning = sparse.csr_matrix(embed_now([message.text for message in messages]) * MEANING_WEIGHT)
    inputs = sparse.hstack([meaning, wording[:, used]], format="csr")
    models = [
        LogisticRegression(C=STRENGTH, solver="liblinear", dual=True, intercept_scaling=3, random_state=0).fit(
            inputs, [flag in message.flags for message in messages]
        )
        for flag in sieve.FLAGS
    ]
    weights = np.concatenate([model.coef_ for model in models], dtype=np.float32).T
    bias = np.concatenate([model.intercept_ for model in models], dtype=np.float32)
    by_bucket = np.zeros((BUCKETS, len(models)), dtype=np.float32)
    by_bucket[used] = weights[DIMENSIONS:]
    Head(sieve.FLAGS, weights[:DIMENSIONS] * MEANING_WEIGHT, by_bucket, bias, fingerprint(written())).save(
        sieve.WEIGHTS
    )


if __name__ == "__main__":
    main()
