"""What the head sees of a passage besides its embedding."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from stagedoor.domain.conversation import STOPPING_FLAGS, Flag
from stagedoor.language.classifier import Features, ngrams
from stagedoor.safety.screen.cues import WEAK, cues
from stagedoor.safety.screen.head import FLAGS
from stagedoor.safety.screen.spelling import pattern, plain

_NGRAM_SCALE = 0.85
_CUE_VALUE = 0.4
_DOUBT = {"strong": 0.0, "weak": 0.25, "none": 0.35}
_DOUBT_TO_STOP = {"strong": 0.0, "weak": 0.45, "none": 0.5}
_ABOUT_ONESELF = pattern("i|me|my|myself|we|our|us|je|j|m|moi|mon|ma|mes|on|nous|notre")


@dataclass(frozen=True)
class Wording:
    features: Features
    doubt: tuple[float, ...]
    """What to take off each flag's score."""


def read_wording(passage: str, find: Callable[[str, str], set[str]] = cues) -> Wording:
    text = plain(passage)
    voice = "own" if _ABOUT_ONESELF.search(text) else "impersonal"
    names, doubt = set(), []
    for flag in FLAGS:
        found = find(flag, text)
        telling = found - {"harmless"}
        support = "strong" if telling - WEAK[flag] else "weak" if telling else "none"
        doubt.append(_doubt(flag, support, voice))
        if telling:
            # Shared by a flag's cues, so that a rare one gains from the examples of the others.
            found |= {support, f"{support} {voice}"}
        names |= {f"{flag} {name}" for name in found}
    scaled = [(value * _NGRAM_SCALE, group) for value, group in ngrams(text)]
    return Wording([*scaled, (_CUE_VALUE, names)], tuple(doubt))


def _doubt(flag: Flag, support: str, voice: str) -> float:
    """Flags are far rarer in real chat than among the examples, so a guess that no cue backs must be surer."""
    if flag == "minor" and support == "none":
        return math.inf  # The head would take any small number for an age. Stated ages are the rules' business.
    elsewhere = voice == "impersonal" and support != "strong" and flag in ("minor", "crisis", "hardship")
    return (_DOUBT_TO_STOP if flag in STOPPING_FLAGS else _DOUBT)[support] + _DOUBT["weak"] * elsewhere
