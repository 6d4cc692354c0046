"""Finding whole words in a text, whatever their case and accents."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f\ufe0f]")
_VARIANTS = str.maketrans({"’": "'", "œ": "oe", "æ": "ae"})


def fold(text: str) -> str:
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    return " ".join(bare.translate(_VARIANTS).split())


def mentions(folded_text: str, term: str) -> bool:
    term = fold(term)
    if not term or term not in folded_text:
        return False
    # An emoji or a sign has no word boundary to respect.
    before = r"(?<!\w)" if term[0].isalnum() else ""
    after = r"(?!\w)" if term[-1].isalnum() else ""
    return re.search(before + re.escape(term) + after, folded_text) is not None
