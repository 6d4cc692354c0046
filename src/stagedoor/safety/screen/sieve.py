"""The first reader: a linear model on a passage's wording and embedding. It costs little and clears most passages."""

from functools import cache
from typing import get_args

from stagedoor.domain.conversation import Flag
from stagedoor.language.classifier import HEADS, Features, Head, hashed, ngrams
from stagedoor.language.embeddings import Vectors
from stagedoor.safety.screen.spelling import plain

FLAGS: tuple[Flag, ...] = get_args(Flag)
"""The order of the columns in every table of scores."""
WEIGHTS = HEADS / "screen.npz"


def features(passage: str) -> Features:
    return ngrams(plain(passage))


def wording_scores(passage: str) -> Vectors:
    """The share of each flag's score that needs no embedding."""
    buckets, values = hashed(features(passage))
    scores: Vectors = values @ head().wording[buckets]
    return scores


def meaning_scores(vectors: Vectors) -> Vectors:
    """The rest of the score, one row a vector. Together they are the log-odds of each flag."""
    scores: Vectors = vectors @ head().meaning + head().bias
    return scores


@cache
def head() -> Head:
    return Head.load(WEIGHTS)
