"""Fits a `KernelHead`."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.preprocessing import normalize
from sklearn.svm import SVC

from stagedoor.language.classifier import Features, ngrams
from stagedoor.language.embeddings import embed_now
from stagedoor.language.kernel_head import KernelHead, kernel
from training.fitting import Example, sparse_rows

KEPT_DIMENSIONS = 192
WORDING_WEIGHT = 0.5


def fit_kernel(
    examples: Sequence[Example], fingerprint: str, cues: Callable[[str], Features], prior: Mapping[str, float]
) -> tuple[KernelHead, np.ndarray]:
    """The head, and each example's probabilities from the fold that left it out.

    The probabilities are calibrated for traffic in which the labels have the shares of `prior`.
    """
    texts, labels, families = zip(*examples, strict=True)
    names, truth = np.unique(labels, return_inverse=True)
    vectors = embed_now(texts)
    centre, projection = whitening(vectors)
    projected = normalize((vectors - centre) @ projection)
    cue_rows = normalize(sparse_rows([cues(text) for text in texts]))
    wording = sparse_rows([ngrams(text) for text in texts])
    alike = kernel(projected @ projected.T, (cue_rows @ cue_rows.T).toarray())
    alike += WORDING_WEIGHT * (wording @ wording.T).toarray()

    margins = np.zeros((len(texts), len(names)))
    for seen, unseen in StratifiedGroupKFold(5, shuffle=True, random_state=0).split(texts, truth, families):
        votes, bias = _one_against_the_rest(alike[np.ix_(seen, seen)], truth[seen])
        margins[unseen] = alike[np.ix_(unseen, seen)] @ votes + bias
    weights = {label: prior[name] / (truth == label).mean() for label, name in enumerate(names)}
    calibration = LogisticRegression(class_weight=weights).fit(margins, truth)

    votes, bias = _one_against_the_rest(alike, truth)
    kept = votes.any(axis=1)
    votes = (votes[kept] @ calibration.coef_.T).astype(np.float32)
    kept_cues = cue_rows[kept].tocoo()
    head = KernelHead(
        labels=names,
        fingerprint=np.array(fingerprint),
        centre=centre,
        projection=projection,
        supports=projected[kept],
        cue_rows=kept_cues.row,
        cue_buckets=kept_cues.col,
        cue_values=kept_cues.data,
        votes=votes,
        wording=WORDING_WEIGHT * (wording[kept].T @ votes),
        bias=(bias @ calibration.coef_.T + calibration.intercept_).astype(np.float32),
    )
    return head, calibration.predict_proba(margins)


def whitening(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    variances, directions = np.linalg.eigh(np.cov(vectors.T))
    projection = directions / (variances + 0.3 * variances.mean()) ** 0.25
    return vectors.mean(axis=0), projection[:, -KEPT_DIMENSIONS:].astype(np.float32)


def _one_against_the_rest(alike: np.ndarray, truth: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    alike = alike.astype(np.float64)
    machines = [SVC(C=2, kernel="precomputed").fit(alike, truth == label) for label in np.unique(truth)]
    votes = np.zeros((len(truth), len(machines)))
    for label, machine in enumerate(machines):
        votes[machine.support_, label] = machine.dual_coef_[0]
    return votes, np.array([machine.intercept_[0] for machine in machines])
