"""What the head sees of a passage besides its embedding."""

import math
from dataclasses import dataclass

from stagedoor.domain.conversation import Flag
from stagedoor.language.classifier import Features, ngrams
from stagedoor.safety.screen import cues_en, cues_fr
from stagedoor.safety.screen.head import FLAGS
from stagedoor.safety.screen.spelling import pattern, plain

_NGRAM_SCALE = 0.65
_CUE_VALUE = 0.35
# Cues that colour a message without pointing to the flag on their own.
_WEAK = {"topic", "machine", "request", "no machine", "for a while", "playful", "at ease", "parents", "despair"}
_WEAK |= {"opinion", "something else", "school life"}
_DOUBT = {"strong": 0.0, "weak": 0.2, "none": 0.45}

# Both languages' rules read every message: fans mix them, and a short line's language cannot be told.
_HARMLESS = {flag: pattern(*rules, *cues_fr.HARMLESS[flag]) for flag, rules in cues_en.HARMLESS.items()}
_CUES = {
    flag: {name: pattern(*rules, *cues_fr.CUES[flag][name]) for name, rules in named.items()}
    for flag, named in cues_en.CUES.items()
}
_ABOUT_ONESELF = pattern("i|me|my|myself|we|our|us|je|j|m|moi|mon|ma|mes|on|nous|notre")


def cues(flag: str, text: str) -> set[str]:
    """A flag's cues in plain text. Its harmless idioms are taken out first, so that they set off none."""
    rest = _HARMLESS[flag].sub("_", text)
    return {name for name, rule in _CUES[flag].items() if rule.search(rest)}


@dataclass(frozen=True)
class Wording:
    features: Features
    doubt: tuple[float, ...]
    """What to take off each flag's score."""


def read_wording(passage: str) -> Wording:
    text = plain(passage)
    voice = "own" if _ABOUT_ONESELF.search(text) else "impersonal"
    names, doubt = set(), []
    for flag in FLAGS:
        found = cues(flag, text)
        support = "strong" if found - _WEAK else "weak" if found else "none"
        doubt.append(_doubt(flag, support, voice))
        if found:
            # Shared by a flag's cues, so that a rare one gains from the examples of the others.
            found |= {support, f"{support} {voice}"}
        if _HARMLESS[flag].search(text):
            found.add("harmless")
        names |= {f"{flag} {name}" for name in found}
    scaled = [(value * _NGRAM_SCALE, group) for value, group in ngrams(text)]
    return Wording([*scaled, (_CUE_VALUE, names)], tuple(doubt))


def _doubt(flag: Flag, support: str, voice: str) -> float:
    """Flags are far rarer in real chat than among the examples, so a guess that no cue backs must be surer."""
    if flag == "minor" and support == "none":
        return math.inf  # The head would take any small number for an age. Stated ages are the rules' business.
    elsewhere = voice == "impersonal" and support != "strong" and flag in ("minor", "crisis", "hardship")
    return _DOUBT[support] + _DOUBT["weak"] * elsewhere
