"""French and English text as search terms."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile(r"[\u0300-\u036f]")
_LONGEST_WORD = 40
# Checked before accents are dropped, which keeps "thé". "Son", "car" and "ton" mean something in the other language.
_STOP_WORDS = re.compile(
    r"a|about|am|an|and|any|are|as|at|be|been|but|by|can|could|did|do|does|for|from|had|has|have|he|her|him|his|how|i"
    r"|if|in|is|it|its|ll|me|my|not|of|on|or|our|re|she|so|that|the|their|them|there|they|this|to|ve|was|we|were|what"
    r"|when|where|which|who|why|will|with|would|you|your"
    r"|à|ai|au|aux|avec|c|ça|ce|ces|cette|combien|d|dans|de|des|du|elle|en|es|est|et|il|ils|j|je|l|la|le|les|lui|m|ma"
    r"|mes|moi|mon|n|ne|nous|ou|où|par|pas|pour|pourquoi|qu|quand|que|quel|quelle|qui|quoi|s|sa|se|ses|sont|suis|sur"
    r"|t|ta|te|tes|toi|tu|un|une|vos|votre|vous|y"
)
_MONTHS = (
    "january|janvier",
    "february|f[eé]vrier",
    "march|mars",
    "april|avril",
    r"(?:in|of|on|last|early|late|\d\w*) may|may \d+|mai",
    "june|juin",
    "july|juillet",
    "august|ao[uû]t",
    "september|septembre",
    "october|octobre",
    "november|novembre",
    "december|d[eé]cembre",
)


def months_named(text: str) -> list[int]:
    """January is 1."""
    return [month for month, names in enumerate(_MONTHS, start=1) if re.search(rf"(?i)\b(?:{names})\b", text)]


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning, in order, whichever of the two languages they are in."""
    words = _WORD.findall(unicodedata.normalize("NFKC", text).casefold())
    return [stem for word in words if (stem := _stem(word[:_LONGEST_WORD]))]


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    if _STOP_WORDS.fullmatch(word):
        return ""
    plain: str = _ACCENT.sub("", unicodedata.normalize("NFD", word)).replace("œ", "oe")
    # Both stemmers in turn: a chat line is too short to tell its language, and a word must always give the same term.
    # A stemmer may not be shared between threads, and is cheap to make.
    for language in ("english", "french"):
        plain = Stemmer.Stemmer(language, 0).stemWord(plain)
    return plain
