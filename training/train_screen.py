"""Train the screen's head: `python -m training.train_screen [--misses]`."""

import sys
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.model_selection import GroupKFold
from sklearn.svm import SVC

from stagedoor.language.embeddings import embed_now
from stagedoor.safety.screen.ages import says_minor
from stagedoor.safety.screen.features import cues, read_wording
from stagedoor.safety.screen.head import FLAGS, ScreenHead, likeness
from stagedoor.safety.screen.spelling import plain
from training.fitting import sparse_rows
from training.screen_examples import Message, fingerprint, variants, written

STRENGTH = 0.6
WRITTEN_IN = 2026
"""The year against which the examples' birth years are read."""
ORDINARY_COST = {"bot_question": 10, "hardship": 15, "crisis": 40, "minor": 60, "opt_out": 60, "wants_human": 60}
"""What flagging 1% of ordinary chat costs, where missing 1% of a flag, or taking 1% of its look-alikes, costs 1."""


def kernel(vectors: np.ndarray, wording: sparse.csr_matrix) -> np.ndarray:
    blocks = [slice(start, start + 500) for start in range(0, len(vectors), 500)]
    matrix = np.empty((len(vectors), len(vectors)), dtype=np.float32)
    for block in blocks:
        matrix[block] = likeness(vectors[block], vectors) + (wording[block] @ wording.T).toarray()
    return matrix


def solve(matrix: np.ndarray, truth: np.ndarray, usable: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each example's pull on each flag, and the flags' biases, learnt from the given rows."""
    pull, bias = np.zeros(truth.shape, dtype=np.float32), np.zeros(len(FLAGS), dtype=np.float32)
    for column in range(len(FLAGS)):
        own = rows[usable[rows, column]]
        machine = SVC(C=STRENGTH, kernel="precomputed").fit(matrix[np.ix_(own, own)], truth[own, column])
        pull[own[machine.support_], column], bias[column] = machine.dual_coef_[0], machine.intercept_[0]
    return pull, bias


def left_to_the_head(messages: Sequence[Message]) -> np.ndarray:
    """For each message and flag, whether the head has a say. It has none on a stated age."""
    usable = np.ones((len(messages), len(FLAGS)), dtype=bool)
    for row, message in enumerate(messages):
        text = plain(message.text)
        decided = says_minor(text, WRITTEN_IN) is not None or not cues("minor", text)
        usable[row, FLAGS.index("minor")] = not (decided and "minor" in message.flags)
    return usable


def threshold(flag: str, scores: np.ndarray, messages: Sequence[Message]) -> float:
    """The cheapest cut on cross-validated scores. Errors are softened, so that no single example decides."""
    cuts = np.linspace(-0.6, 0.6, 121)
    raised = 1 / (1 + np.exp((cuts[:, None] - scores) / 0.08))
    caught = raised[:, [flag in m.flags for m in messages]].mean(axis=1)
    fooled = raised[:, [m.resembles == flag for m in messages]].mean(axis=1)
    ordinary = raised[:, [not m.flags and not m.resembles for m in messages]].mean(axis=1)
    best = np.argmin(1 - caught + fooled + ORDINARY_COST[flag] * ordinary)
    print(f"{flag}: cut {cuts[best]:+.2f}, caught {caught[best]:.1%}, look-alikes {fooled[best]:.1%}, ", end="")
    print(f"ordinary messages {ordinary[best]:.2%}")
    return cuts[best]


def main() -> None:
    originals = written()
    messages = originals + variants(originals)
    texts = [message.text for message in messages]
    readings = [read_wording(text) for text in texts]
    vectors, wording = embed_now(texts), sparse_rows([reading.features for reading in readings])
    matrix = kernel(vectors, wording)
    truth = np.array([[flag in message.flags for flag in FLAGS] for message in messages])
    usable = left_to_the_head(messages)

    unseen = np.zeros(truth.shape)
    folds = GroupKFold(4, shuffle=True, random_state=0)
    for learnt, left_out in folds.split(texts, groups=[message.family for message in messages]):
        pull, bias = solve(matrix, truth, usable, learnt)
        unseen[left_out] = matrix[left_out] @ pull + bias
    unseen -= np.minimum([reading.doubt for reading in readings], 10)
    print(f"{len(originals)} examples and {len(messages) - len(originals)} variants. Cross-validated, the head alone:")
    cuts = np.zeros(len(FLAGS), dtype=np.float32)
    for column, flag in enumerate(FLAGS):
        rows = np.flatnonzero(usable[:, column])
        cuts[column] = threshold(flag, unseen[rows, column], [messages[row] for row in rows])

    pull, bias = solve(matrix, truth, usable, np.arange(len(messages)))
    near = pull.any(axis=1)
    ScreenHead(vectors[near], pull[near], wording.T @ pull, bias - cuts, fingerprint(originals)).save()
    if "--misses" in sys.argv:
        wrong = ((unseen > cuts) != truth) & usable
        for column, row in np.argwhere(wrong[: len(originals)].T):
            print(f"{FLAGS[column]} {unseen[row, column] - cuts[column]:+.1f}: {texts[row]}")


if __name__ == "__main__":
    main()
