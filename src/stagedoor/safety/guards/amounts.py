"""Numbers in digits or in English or French words."""

import re
from decimal import Decimal

_ENGLISH = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_FRENCH = "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
_WORDS = {word: value for words in (_ENGLISH, _FRENCH) for value, word in enumerate(words.split())} | {
    "seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50,
    "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90, "hundred": 100, "thousand": 1000,
    "une": 1, "vingt": 20, "vingts": 20, "trente": 30, "quarante": 40, "cinquante": 50, "soixante": 60,
    "septante": 70, "huitante": 80, "nonante": 90, "cent": 100, "cents": 100, "mille": 1000,
}  # fmt: skip

NUMBER_WORD = rf"(?:{'|'.join(sorted(_WORDS, key=len, reverse=True))})\b"
_IN_DIGITS = r"(?<![\d.,])(?:\d{1,3}(?:[ ,.']\d{3}){1,3}(?!\d)|\d{1,12})(?:[.,]\d{1,2}(?!\d))?(?:k\b)?"
_IN_WORDS = rf"\b{NUMBER_WORD}(?:[ -](?:(?<=hundred )and |et[ -](?=un|onze))?{NUMBER_WORD}){{0,6}}"
NUMBER = rf"(?:{_IN_DIGITS}|{_IN_WORDS})"
"""A pattern over folded text."""


def read_number(text: str) -> Decimal:
    """The value of something that `NUMBER` matched. Three digits after a separator are thousands, fewer are cents."""
    if not text[0].isdigit():
        return _read_words([_WORDS[word] for word in re.split("[ -]", text) if word in _WORDS])
    whole, cents = text.removesuffix("k"), "0"
    if found := re.fullmatch(r"(.+)[.,](\d\d?)", whole):
        whole, cents = found.groups()
    digits = re.sub(r"\D", "", whole)
    return Decimal(f"{digits}.{cents}") * (1000 if text.endswith("k") else 1)


def _read_words(values: list[int]) -> Decimal:
    thousands = current = 0
    for position, value in enumerate(values):
        if value == 1000:
            thousands, current = max(current, 1) * 1000, 0
        elif value == 100:
            current = max(current, 1) * 100
        elif value == 20 and current % 100 == 4:
            current += 76  # quatre-vingts
        elif value >= 20 and current % 100:
            return thousands + current + _read_words(values[position:]) / 100  # nine ninety-nine
        else:
            current += value
    return Decimal(thousands + current)
