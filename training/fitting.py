"""Fits a `Head` from text files of examples."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedGroupKFold, cross_val_predict

from stagedoor.language.classifier import BUCKETS, Features, Head, hashed, ngrams
from stagedoor.language.embeddings import DIMENSIONS, embed_now


class Example(NamedTuple):
    text: str
    label: str
    family: str
    """The example that this one is a variant of. A family is never split between folds."""


def read_examples(paths: Iterable[Path]) -> list[Example]:
    """One example a line, under a `[label]` line. Lines that start with # are comments."""
    examples = []
    for path in sorted(paths):
        label = None
        for line in filter(None, map(str.strip, path.read_text(encoding="utf-8").splitlines())):
            if line.startswith("[") and line.endswith("]"):
                label = line[1:-1]
            elif not line.startswith("#"):
                if label is None:
                    raise ValueError(f"{path}: an example comes before the first [label]")
                examples.append(Example(line, label, line))
    return examples


def fingerprint(examples: Iterable[Example]) -> str:
    return hashlib.sha256("\n".join(f"{e.label}\t{e.text}" for e in examples).encode()).hexdigest()


def fit(
    examples: Sequence[Example],
    fingerprint: str,
    features: Callable[[str], Features] = ngrams,
    *,
    strength: float = 10,
) -> tuple[Head, np.ndarray]:
    """The head, calibrated by cross-validation, and each example's probabilities from the fold that left it out."""
    texts, labels, families = map(list, zip(*examples, strict=True))
    wording = sparse_rows([features(text) for text in texts])
    used = np.unique(wording.indices)
    inputs = sparse.hstack([sparse.csr_matrix(embed_now(texts)), wording[:, used]], format="csr")

    model = LogisticRegression(C=strength, max_iter=500)
    folds = StratifiedGroupKFold(5, shuffle=True, random_state=0)
    logits = cross_val_predict(model, inputs, labels, groups=families, cv=folds, method="decision_function")
    model.fit(inputs, labels)
    weights, bias = model.coef_.T, model.intercept_
    if len(model.classes_) == 2:  # scikit-learn leaves out the first label's column, which is zero.
        logits, weights, bias = np.c_[0 * logits, logits], np.c_[0 * weights, weights], np.r_[0, bias]

    scale = _calibration(logits, np.searchsorted(model.classes_, labels))
    weights, bias = (weights * scale).astype(np.float32), (bias * scale).astype(np.float32)
    by_bucket = np.zeros((BUCKETS, len(bias)), dtype=np.float32)
    by_bucket[used] = weights[DIMENSIONS:]
    head = Head(tuple(map(str, model.classes_)), weights[:DIMENSIONS], by_bucket, bias, fingerprint)
    return head, special.softmax(logits * scale, axis=1)


def sparse_rows(rows: Sequence[Features]) -> sparse.csr_matrix:
    buckets, values = zip(*map(hashed, rows), strict=True)
    starts = np.cumsum([0, *map(len, buckets)])
    matrix = sparse.csr_matrix((np.concatenate(values), np.concatenate(buckets), starts), shape=(len(rows), BUCKETS))
    matrix.sum_duplicates()
    return matrix


def _calibration(logits: np.ndarray, truth: np.ndarray) -> float:
    """Temperature scaling: the factor under which the probabilities best predict unseen examples."""

    def loss(scale: float) -> float:
        return -special.log_softmax(logits * scale, axis=1)[np.arange(len(truth)), truth].mean()

    return optimize.minimize_scalar(loss, bounds=(0.2, 5), method="bounded").x
