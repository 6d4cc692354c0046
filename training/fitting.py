"""Reads text files of examples, and turns features into matrices."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from stagedoor.language.classifier import BUCKETS, Features, hashed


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


def sparse_rows(rows: Sequence[Features]) -> sparse.csr_matrix:
    buckets, values = zip(*map(hashed, rows), strict=True)
    starts = np.cumsum([0, *map(len, buckets)])
    matrix = sparse.csr_matrix((np.concatenate(values), np.concatenate(buckets), starts), shape=(len(rows), BUCKETS))
    matrix.sum_duplicates()
    return matrix
