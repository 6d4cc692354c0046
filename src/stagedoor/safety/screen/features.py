"""What the head sees of a passage besides its embedding."""

from stagedoor.language.classifier import Features, ngrams
from stagedoor.safety.screen import cues_en, cues_fr
from stagedoor.safety.screen.spelling import pattern, plain

_NGRAM_SCALE = 0.65
_CUE_VALUE = 0.35
# Cues that colour a message without pointing to the flag on their own.
_WEAK = {"topic", "machine", "request", "no machine", "for a while", "playful", "at ease", "parents", "despair"}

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


def features(passage: str) -> Features:
    text = plain(passage)
    voice = "own" if _ABOUT_ONESELF.search(text) else "impersonal"
    names = set()
    for flag in _CUES:
        found = cues(flag, text)
        if found - _WEAK:
            # Shared by a flag's strong cues, so that a rare one gains from the examples of the others.
            found |= {"strong", f"strong {voice}"}
        elif found:
            found.add(f"weak {voice}")
        if _HARMLESS[flag].search(text):
            found.add("harmless")
        names |= {f"{flag} {name}" for name in found}
    return [*((value * _NGRAM_SCALE, group) for value, group in ngrams(text)), (_CUE_VALUE, names)]
