"""Speaks to whoever is at the terminal, in the language of their locale."""

import os

from stagedoor.domain.conversation import Language
from stagedoor.domain.phrase import Phrase
from stagedoor.language.translations import translate


def terminal_language() -> Language:
    return "fr" if (os.environ.get("LC_ALL") or os.environ.get("LANG", "")).startswith("fr") else "en"


def worded(phrase: Phrase) -> str:
    return translate(phrase, terminal_language())


def say(phrase: Phrase) -> None:
    print(worded(phrase), flush=True)
