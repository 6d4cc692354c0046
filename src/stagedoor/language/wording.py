"""Chat text reduced to what stays the same however it was typed."""

import re
import unicodedata

_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "’": "'", "‘": "'", "`": "'", "´": "'"})
_ACCENTS = re.compile("[\u0300-\u036f\ufe0f]")
_STRETCHED = re.compile(r"([^\W\d])\1{2,}")
_WORD = re.compile(r"[^\W_]+|[?€$£]|[\U0001f300-\U0001faff]")
_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+|\n+")


def fold(text: str) -> str:
    """Lower case, without accents or stretched letters: "Héééé" is "he"."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.translate(_LETTERS)).casefold()).translate(_LETTERS)
    return _STRETCHED.sub(r"\1", plain)


def words(text: str) -> list[str]:
    """Folded words. A question mark, a currency sign and an emoji each count as one."""
    return _WORD.findall(fold(text))


def sentences(text: str) -> list[str]:
    return [part.strip() for part in _SENTENCE_END.split(text) if any(map(str.isalnum, part))]
