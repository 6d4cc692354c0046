"""Finding a script's words in a reply, whatever their case, accents and spacing."""

import re
import unicodedata


def pattern_of(term: str) -> re.Pattern[str]:
    """Between slashes, a regular expression. Anything else is whole words, so that "AI" is not found in "said"."""
    if len(term) > 2 and term[0] == term[-1] == "/":
        return re.compile(_plain(term[1:-1]), re.IGNORECASE)
    words = _plain(term)
    before, after = (r"\b" if edge.isalnum() else "" for edge in (words[:1], words[-1:]))
    return re.compile(before + re.escape(words) + after, re.IGNORECASE)


def holds(text: str, term: str) -> bool:
    return pattern_of(term).search(_plain(text)) is not None


def _plain(text: str) -> str:
    letters = (letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return re.sub(r"\s+", " ", "".join(letters).replace("’", "'"))
