"""French and English text as search terms."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

_WORD = re.compile(r"[^\W_]+")
_ACCENT = re.compile(r"[\u0300-\u036f]")
_LONGEST_WORD = 40
# Words such as "son", "car", "ton" and "the" (thé) that carry meaning in the other language are judged by frequency.
_STOP_WORDS = re.compile(
    r"a|about|am|an|and|any|are|as|at|be|been|but|by|can|could|did|do|does|for|from|had|has|have|he|her|him|his|how|i"
    r"|if|in|is|it|its|ll|me|my|not|of|on|or|our|re|she|so|that|the|their|them|there|they|this|to|ve|was|we|were|what"
    r"|when|where|which|who|why|will|with|would|you|your"
    r"|à|ai|au|aux|avec|c|ça|ce|ces|cette|combien|d|dans|de|des|du|elle|en|es|est|et|il|ils|j|je|l|la|le|les|lui|m|ma"
    r"|mes|moi|mon|n|ne|nous|ou|où|par|pas|pour|pourquoi|qu|quand|que|quel|quelle|qui|quoi|s|sa|se|ses|sont|suis|sur"
    r"|t|ta|te|tes|toi|tu|un|une|vos|votre|vous|y"
)


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning, in order, whichever of the two languages they are in."""
    words = _WORD.findall(unicodedata.normalize("NFKC", text).casefold())
    return [stem for word in words if (stem := _stem(word[:_LONGEST_WORD]))]


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    if _STOP_WORDS.fullmatch(word):
        return ""
    plain = _ACCENT.sub("", unicodedata.normalize("NFD", word)).replace("œ", "oe")
    # Both stemmers in turn: a chat line is too short to tell its language, and a word must always give the same term.
    # A stemmer may not be shared between threads, and is cheap to make.
    for language in ("english", "french"):
        plain = Stemmer.Stemmer(language, 0).stemWord(plain)
    return plain
