"""Train the screen's head: `python -m training.train_screen [--misses]`."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import numpy as np
from scipy import sparse, special
from sklearn.model_selection import GroupKFold
from sklearn.svm import SVC

from stagedoor.language.embeddings import embed_now
from stagedoor.safety.screen.ages import says_minor
from stagedoor.safety.screen.cues import WEAK, cues
from stagedoor.safety.screen.features import read_wording
from stagedoor.safety.screen.head import FLAGS, ScreenHead, likeness, spread
from stagedoor.safety.screen.spelling import plain
from training.fitting import sparse_rows
from training.kernel_fitting import whitening
from training.screen_examples import Message, fingerprint, variants, written


class Costs(NamedTuple):
    """Of 1% of errors of each kind."""

    missed: float
    look_alike: float
    ordinary: float


COSTS = {
    "bot_question": Costs(1, 2, 10),
    "wants_human": Costs(1, 1, 100),
    "opt_out": Costs(1, 1, 200),
    "minor": Costs(1, 1, 150),
    "crisis": Costs(2, 1, 200),
    "hardship": Costs(1, 1.5, 20),
}
STRENGTH = 0.6
WITHOUT_CUES = 0.4
"""The share of variants read without strong cues, which were written for these examples and fit fans less well."""
WRITTEN_IN = 2026
"""The year against which the examples' birth years are read."""


@dataclass(frozen=True)
class Inputs:
    vectors: np.ndarray
    wording: sparse.csr_matrix

    def __getitem__(self, rows: np.ndarray) -> "Inputs":
        return Inputs(self.vectors[rows], self.wording[rows])

    def kernel(self, others: "Inputs") -> np.ndarray:
        matrix = likeness(self.vectors, others.vectors)
        columns = others.wording.T.tocsr()
        for start in range(0, len(matrix), 500):
            matrix[start : start + 500] += (self.wording[start : start + 500] @ columns).toarray()
        return matrix

    def scores(self, examples: "Inputs", pull: np.ndarray) -> np.ndarray:
        near = np.flatnonzero(pull)
        return likeness(self.vectors, examples.vectors[near]) @ pull[near] + self.wording @ (examples.wording.T @ pull)


def solve(matrix: np.ndarray, truth: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, float]:
    """Each example's pull and the bias, learnt from the given rows."""
    machine = SVC(C=STRENGTH, kernel="precomputed").fit(matrix[np.ix_(rows, rows)], truth[rows])
    pull = np.zeros(len(truth), dtype=np.float32)
    pull[rows[machine.support_]] = machine.dual_coef_[0]
    return pull, machine.intercept_[0]


def left_to_the_head(flag: str, message: Message) -> bool:
    """The head has no say on a stated age."""
    if flag != "minor" or flag not in message.flags:
        return True
    text = plain(message.text)
    return says_minor(text, WRITTEN_IN) is None and bool(cues(flag, text) - {"harmless"})


def near_the_boundary(truth: np.ndarray, inputs: Inputs) -> np.ndarray:
    """The rows worth learning from. A rough first fit shows most other flags' examples to be too far off to matter."""
    rows = np.flatnonzero(truth | (np.arange(len(truth)) % 8 == 0))
    sample = inputs[rows]
    pull, bias = solve(sample.kernel(sample), truth[rows], np.arange(len(rows)))
    return np.flatnonzero(truth | (inputs.scores(sample, pull) + bias > -1.05))


def threshold(flag: str, scores: np.ndarray, messages: Sequence[Message]) -> float:
    """The cheapest cut on cross-validated scores. Errors are softened, so that no single example decides."""
    cuts = np.linspace(-0.6, 0.6, 121)
    raised = special.expit((scores - cuts[:, None]) / 0.08)
    caught = raised[:, [flag in m.flags for m in messages]].mean(axis=1)
    fooled = raised[:, [m.resembles == flag for m in messages]].mean(axis=1)
    ordinary = raised[:, [not m.flags and m.resembles != flag for m in messages]].mean(axis=1)
    best = np.argmin(np.dot(COSTS[flag], [1 - caught, fooled, ordinary]))
    print(f"{flag}: cut {cuts[best]:+.2f}, caught {caught[best]:.1%}, look-alikes {fooled[best]:.1%}, ", end="")
    print(f"ordinary messages {ordinary[best]:.2%}")
    return cuts[best]


def learn(flag: str, messages: Sequence[Message], inputs: Inputs) -> tuple[np.ndarray, float, np.ndarray]:
    """Each example's pull, the bias, and each example's score from the fold that left it out."""
    truth = np.array([flag in message.flags for message in messages])
    rows = near_the_boundary(truth, inputs)
    near = inputs[rows]
    matrix = near.kernel(near)
    unseen = np.zeros(len(messages))
    folds = GroupKFold(5, shuffle=True, random_state=0)
    for learnt, left_out in folds.split(truth, groups=[message.family for message in messages]):
        pull, bias = solve(matrix, truth[rows], np.flatnonzero(np.isin(rows, learnt)))
        unseen[left_out] = inputs[left_out].scores(near, pull) + bias
    pull = np.zeros(len(messages), dtype=np.float32)
    pull[rows], bias = solve(matrix, truth[rows], np.arange(len(rows)))
    return pull, bias, unseen


def weak_cues(flag: str, text: str) -> set[str]:
    # The head has no say on a minor without a cue, so it would learn nothing from losing one.
    return cues(flag, text) if flag == "minor" else cues(flag, text) & WEAK[flag]


def main() -> None:
    originals = written()
    made = variants(originals)
    messages = originals + made
    readings = [read_wording(message.text) for message in originals]
    readings += [
        read_wording(m.text, weak_cues if Random(f"cues {m.text}").random() < WITHOUT_CUES else cues) for m in made
    ]
    vectors = embed_now([message.text for message in messages])
    space = whitening(vectors)
    inputs = Inputs(spread(vectors, *space), sparse_rows([reading.features for reading in readings]))
    doubt = np.array([reading.doubt for reading in readings])

    print(f"{len(originals)} examples and {len(made)} variants. Cross-validated, the head alone:")
    pull, bias = np.zeros(doubt.shape, dtype=np.float32), np.zeros(len(FLAGS), dtype=np.float32)
    for column, flag in enumerate(FLAGS):
        rows = np.flatnonzero([left_to_the_head(flag, message) for message in messages])
        own = [messages[row] for row in rows]
        pull[rows, column], bias[column], unseen = learn(flag, own, inputs[rows])
        unseen -= doubt[rows, column]
        cut = threshold(flag, unseen, own)
        bias[column] -= cut
        if "--misses" in sys.argv:
            for row, message, score in zip(rows, own, unseen - cut, strict=True):
                if row < len(originals) and (score > 0) != (flag in message.flags):
                    print(f"  {score:+.1f} {message.text}")
    near = pull.any(axis=1)
    ScreenHead(*space, inputs.vectors[near], pull[near], inputs.wording.T @ pull, bias, fingerprint(originals)).save()


if __name__ == "__main__":
    main()
