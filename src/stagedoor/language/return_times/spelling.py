"""Reduce a chat message to plain words: no accents, no shorthand, numbers in digits, a space after each word."""

import re
import unicodedata

_SHORTHAND = {
    "tomorrow": "tmrw tmr tmw tmrow tomoro tomorow tommorow tommorrow tomorrows tomo tomoz",
    "tonight": "tonite",
    "night": "nite",
    "weekend": "wknd wkend",
    "week": "wk",
    "weeks": "wks",
    "until": "till til untill",
    "you": "u ya",
    "see you": "cu cya",
    "talk": "ttyl tty",
    "give me": "gimme",
    "hit me up": "hmu",
    "going to": "gonna",
    "i m": "im",
    "i ll": "ill",
    "let s": "lets",
    "can not": "cant cannot",
    "will not": "wont",
    "back": "bk bck",
    "next": "nxt",
    "message": "msg",
    "at": "@",
    "about": "~ approx approximately roughly abt",
    "demain": "dem1 dmain dm1 dmn",
    "aujourd hui": "auj ajd ojd aujourdhui",
    "apres midi": "aprem aprm apresmidi aprems",
    "dans": "ds",
    "pendant": "durant",
    "je te": "jte",
    "je suis": "chui chuis jsuis",
    "je reviens": "jreviens jrevien",
    "reviens": "revien revient",
    "je": "j",
    "rendez vous": "rdv",
    "jusqu a": "jusqua",
    "jusqu au": "jusquau",
    "prochain": "prochaine prochains prochaines proch",
    "suivant": "suivante suivants suivantes",
    "dernier": "derniere derniers dernieres",
    "demi": "demie",
}
_SPELLED_OUT = {short: full for full, shorts in _SHORTHAND.items() for short in shorts.split()}

_ENGLISH = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
    " eighteen nineteen"
)
_FRENCH = "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
_ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_FRENCH_TENS = "vingt trente quarante cinquante soixante"
_ENGLISH_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth"
    " sixteenth seventeenth eighteenth nineteenth twentieth"
)
_FRENCH_ORDINALS = "premier deuxieme troisieme quatrieme cinquieme"


def _counted(words: str, first: int = 0, step: int = 1) -> dict[str, int]:
    return {word: first + step * position for position, word in enumerate(words.split())}


_TENS = _counted(_ENGLISH_TENS, 20, 10) | _counted(_FRENCH_TENS, 20, 10) | {"dix": 10}
_CARDINALS = (
    _counted(_ENGLISH) | _counted(_FRENCH) | _TENS | {"une": 1, "dizaine": 10, "quinzaine": 15, "vingtaine": 20}
)
_ORDINALS = _counted(_ENGLISH_ORDINALS, 1) | _counted(_FRENCH_ORDINALS, 1) | {"premiere": 1, "thirtieth": 30}
_NUMBERS = _CARDINALS | _ORDINALS

_WORD = re.compile(r"\d+(?:[:./]\d+|,\d(?!\d))*|[a-z]+|[.,;!?()@~&$€£%-]")
_BEFORE_SPLITTING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b2(?:m1|main)\b", "demain"),
        (r"\b2(?:mor+ow?|mrw|moz)\b", "tomorrow"),
        (r"\b2(?:nite|night)\b", "tonight"),
        (r"\b2day\b", "today"),
        (r"\bl8e?r\b", "later"),
        (r"\bj(?=rentre|repasse|serai|finis|bosse|vais|pars|file|dois|reponds|peux|me\b)", "je "),
        (r"\bbb(?:iab|s|l)\b", "brb"),
        (r"\bb4\b", "before"),
        (r"\bg2g\b", "gtg"),
        (r"\ba ?\+", "a plus"),
        (r"(?<![a-z])([ap])\.m\b\.?", r"\1m"),
        (r"(?<=\d)([ap])\b", r"\1m"),
        (r"(?<=\d)(?:st|nd|rd|ere?|i?eme|e)\b", "th"),
        (r"(?<=\d) ?: ?(?=\d\d\b)", ":"),
        (
            r"\b(mon|tues?|wed|thu(?:rs?)?|fri|sat|sun|lun|mar|mer|jeu|ven|sam|dim|janv?|fe[bv]r?|apr|avr|aug|sept?)\.",
            r"\1 ",
        ),
        (r"\b(oct|nov|dec|juil|st)\.", r"\1 "),
        (r"(?<=[a-z])-(?=[a-z])", " "),
        (r"([a-z])\1{2,}", r"\1"),
        (r"n['’]t\b", " not"),
        # A line break or an emoji stands in for a full stop.
        ("[\n\u2600-\u27bf\U0001f300-\U0001faff]+", "."),
        (r"[–—]", "-"),
    )
]
_AFTER_SPLITTING = [
    (re.compile(rf"\b{pattern} "), f"{replacement} ")
    for pattern, replacement in (
        ("ca not", "can not"),
        ("wo not", "will not"),
        ("c you", "see you"),
        ("week end", "weekend"),
        ("(ce|le|du) we", r"\1 weekend"),
        (r"pdt(?= \w)", "pendant"),
        ("o clock", "oclock"),
        ("(?:1/2|half an?)(?= h)", "half"),
        ("([13])/4", r"\1 quart"),
    )
]


def plain_words(text: str) -> str:
    text = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    for pattern, replacement in _BEFORE_SPLITTING:
        text = pattern.sub(replacement, text)
    words = [_SPELLED_OUT.get(word, word) for word in _WORD.findall(text)]
    text = "".join(f"{word} " for word in _in_digits(words))
    for pattern, replacement in _AFTER_SPLITTING:
        text = pattern.sub(replacement, text)
    return text


def _in_digits(words: list[str]) -> list[str]:
    """So "twenty first" gives "21 th", and "vingt et un" gives "21"."""
    result: list[str] = []
    tens = 0
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if tens and word == "et" and after in ("un", "une"):
            continue
        if word not in _NUMBERS or _is_other_word(before, word, after):
            result.append(word)
            tens = 0
            continue
        number = _NUMBERS[word]
        if tens and number < 10:
            result[-1] = str(tens + number)
        elif word.endswith("aine") and result[-1:] == ["1"]:
            result[-1] = str(number)
        else:
            result.append(str(number))
        if word in _ORDINALS:
            result.append("th")
        tens = _TENS.get(word, 0)
    return result


def _is_other_word(before: str, word: str, after: str) -> bool:
    """Two number words have another use: "in a second", and "sept" for September."""
    if word == "second":
        return before in ("a", "one", "1")
    if word == "sept":
        return before.isdigit() or before in ("th", "of") or after.isdigit()
    return False
