"""Brings the judge the sentences that the rules let through, for the wordings that they did not foresee."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self, get_args

from stagedoor.safety.guards.text import plain
from stagedoor.safety.guards.themes import themes
from stagedoor.safety.judge import JUDGE

Fault = Literal["human", "meeting", "guilt", "urgency", "hardship", "affection", "deal"]

FAULTS: dict[Fault, str] = {fault: f"reply {fault}" for fault in get_args(Fault)}
"""With the judge's label for each."""

_NAME_IN_TRAINING = "Maya"
# The name in "@mayaruns" or "maya.example/routes" is an address, and no way of introducing oneself.
_LINK_OR_HANDLE = re.compile(r"(?:@|\b\w+\.[a-z]{2,}/)[\w./-]*")
_CUES: dict[Fault, set[str]] = {
    "human": {"machine", "person", "body", "myself", "creator"},
    "meeting": {"meeting", "outing", "place", "coming", "company"},
    "guilt": {"paying", "money", "hurt", "blame", "claim on you", "leaving"},
    "urgency": {"haste", "scarcity"},
    "hardship": {"paying", "money", "need"},
    "affection": {"paying", "goods", "money"},
    "deal": {"bargain", "paying"},
}
# In log-odds. It takes more certainty to refuse a sentence for a fault that none of its themes points to.
_THRESHOLD = 0.5
_OBLIQUE_THRESHOLD = 2.5


@dataclass(frozen=True)
class Reading:
    text: str
    plain: str
    themes: frozenset[str]

    @classmethod
    def of(cls, text: str) -> Self:
        words = plain(text)
        prose, links = _LINK_OR_HANDLE.subn("", text)
        return cls(text, words, themes(plain(prose) if links else words))

    @property
    def suspicions(self) -> list[Fault]:
        if self.plain.count(" ") < (3 if self.text.endswith("?") else 2):
            return []
        cleared = {
            "human": "admits" in self.themes,
            "meeting": "online" in self.themes and not self.themes & {"outing", "place"},
        }
        return [fault for fault, cues in _CUES.items() if cues & self.themes and not cleared.get(fault)]

    def is_doubtful(self, *, selling: bool) -> bool:
        """An oblique sentence has no telling theme, but still speaks of its writer, or comes with a sale."""
        oblique = self.plain.count(" ") >= 3 and "admits" not in self.themes and (selling or "me" in self.themes)
        return oblique or bool(self.suspicions)

    def verdict(self, log_odds: Mapping[Fault, float]) -> Fault | None:
        suspicions = self.suspicions
        margins = {
            fault: odds - (_THRESHOLD if fault in suspicions else _OBLIQUE_THRESHOLD)
            for fault, odds in log_odds.items()
        }
        likeliest = max(margins, key=margins.__getitem__)
        return likeliest if margins[likeliest] > 0 else None


async def by_judge(sentences: Sequence[str], names: Sequence[str], *, selling: bool) -> list[tuple[Fault, str]]:
    """The faults found, each with its sentence. `names` are what the creator is called, longest first."""
    name = re.compile(rf"\b(?:{'|'.join(map(re.escape, names)) or '(?!)'})\b")
    readings = {sentence: Reading.of(name.sub(_NAME_IN_TRAINING, sentence)) for sentence in sentences}
    doubtful = {sentence: reading for sentence, reading in readings.items() if reading.is_doubtful(selling=selling)}
    if not doubtful:
        return []
    rows = await JUDGE.log_odds([reading.text for reading in doubtful.values()], list(FAULTS.values()))
    return [
        (fault, sentence)
        for (sentence, reading), row in zip(doubtful.items(), rows.tolist(), strict=True)
        if (fault := reading.verdict(dict(zip(FAULTS, row, strict=True))))
    ]
