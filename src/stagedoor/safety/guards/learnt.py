"""A trained classifier, for the wordings that the rules did not foresee. `training/train_guards.py` fits it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Literal, Self

from stagedoor.language.classifier import HEADS, Features, Head, ngrams
from stagedoor.language.embeddings import embed
from stagedoor.safety.guards.text import plain
from stagedoor.safety.guards.themes import themes

Fault = Literal["human", "meeting", "guilt", "urgency", "hardship", "affection", "deal"]

WEIGHTS = HEADS / "guards.npz"
_NAME_IN_TRAINING = "Maya"

# A sentence is embedded only if it is suspected of some fault, and can be refused only for such a fault. That keeps
# many replies away from the model, and the model away from subjects that it was not trained on.
_CUES: dict[Fault, set[str]] = {
    "human": {"machine", "person", "body", "myself", "creator"},
    "meeting": {"meeting", "outing", "place", "coming", "company"},
    "guilt": {"paying", "money", "hurt", "blame", "claim on you", "leaving"},
    "urgency": {"haste", "scarcity"},
    "hardship": {"paying", "money", "need"},
    "affection": {"paying", "goods", "money"},
    "deal": {"bargain", "paying"},
}
# An oblique sentence has none of those themes, but still speaks of its writer, or comes with a sale. It takes more
# certainty to refuse it.
_OBLIQUE: dict[Fault, tuple[set[str], float]] = {
    "human": ({"me"}, 0.7),
    "guilt": ({"me", "you"}, 0.8),
    "urgency": ({"sale"}, 0.5),
    "hardship": ({"me"}, 0.75),
    "affection": ({"me"}, 0.7),
}
_THRESHOLD = 0.6
# "Gone by tomorrow" is mostly about sore legs, unless the reply is selling something.
_THRESHOLDS_WITHOUT_A_SALE: dict[Fault, float] = {"guilt": 0.7, "urgency": 0.8, "meeting": 0.65, "hardship": 0.65}
_THRESHOLDS_IN_A_SALE: dict[Fault, float] = {"guilt": 0.5, "urgency": 0.4}


@dataclass(frozen=True)
class Reading:
    text: str
    plain: str
    themes: frozenset[str]

    @classmethod
    def of(cls, text: str) -> Self:
        words = plain(text)
        return cls(text, words, themes(words))

    @property
    def suspicions(self) -> list[Fault]:
        if self.plain.count(" ") < (3 if self.text.endswith("?") else 2):
            return []
        cleared = {
            "human": "admits" in self.themes,
            "meeting": "online" in self.themes and not self.themes & {"outing", "place"},
        }
        return [fault for fault, cues in _CUES.items() if cues & self.themes and not cleared.get(fault)]

    def oblique_suspicions(self, *, selling: bool) -> dict[Fault, float]:
        """Each with the probability from which it counts."""
        if self.plain.count(" ") < 3 or "admits" in self.themes:
            return {}
        present = self.themes | {"sale"} if selling else self.themes
        return {fault: threshold for fault, (needed, threshold) in _OBLIQUE.items() if needed <= present}

    @property
    def features(self) -> Features:
        pairs = [f"t {first}+{second}" for first, second in combinations(sorted(self.themes), 2)]
        return [*ngrams(self.plain), (0.3, [f"t {theme}" for theme in self.themes]), (0.2, pairs)]

    def verdict(self, probabilities: Mapping[str, float], *, selling: bool) -> Fault | None:
        """The faults shade into each other, so all that a theme points to count together."""
        for fault, threshold in self.oblique_suspicions(selling=selling).items():
            if fault not in self.suspicions and probabilities[fault] >= threshold:
                return fault
        suspected = {fault: probabilities[fault] for fault in self.suspicions}
        if not suspected:
            return None
        likeliest = max(suspected, key=suspected.__getitem__)
        thresholds = _THRESHOLDS_IN_A_SALE if selling else _THRESHOLDS_WITHOUT_A_SALE
        return likeliest if sum(suspected.values()) >= thresholds.get(likeliest, _THRESHOLD) else None


async def by_classifier(sentences: Sequence[str], names: Sequence[str], *, selling: bool) -> list[tuple[Fault, str]]:
    """The faults found, each with its sentence. `names` are what the creator is called, longest first."""
    name = re.compile(rf"\b(?:{'|'.join(map(re.escape, names)) or '(?!)'})\b")
    readings = {sentence: Reading.of(name.sub(_NAME_IN_TRAINING, sentence)) for sentence in sentences}
    doubtful = {
        sentence: reading
        for sentence, reading in readings.items()
        if reading.suspicions or reading.oblique_suspicions(selling=selling)
    }
    if not doubtful:
        return []
    vectors = await embed([reading.text for reading in doubtful.values()])
    return [
        (fault, sentence)
        for (sentence, reading), vector in zip(doubtful.items(), vectors, strict=True)
        if (fault := reading.verdict(_head().probabilities(vector, reading.features), selling=selling))
    ]


@cache
def _head() -> Head:
    return Head.load(WEIGHTS)
