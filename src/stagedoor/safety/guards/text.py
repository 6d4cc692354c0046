"""A reply in the forms that the guards read, so that no rule has to think about spelling."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\ufe0e\ufe0f\u034f\u20e3"
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
# Cyrillic, Greek, small capitals and punctuation that read as Latin. One character for one, so positions hold.
_LOOK_ALIKES = {
    "a": "аαɑᴀАΑ", "b": "ЬьʙВΒв", "c": "сϲᴄС", "d": "ԁᴅ", "e": "еεᴇЕΕ", "f": "ꜰ", "g": "ɡɢ", "h": "һʜНΗн",
    "i": "іιıɪІΙ", "j": "јᴊЈ", "k": "кκᴋКΚ", "l": "ӏʟł", "m": "мᴍМΜ", "n": "ոпηɴΝ", "o": "оοօᴏОΟø", "p": "рρᴘРΡ",
    "q": "ԛ", "r": "гʀ", "s": "ѕꜱЅ", "t": "тτᴛТΤ", "u": "υսᴜ", "v": "νѵᴠ", "w": "ԝωᴡ", "x": "хχХΧ", "y": "уγʏУΥ",
    "z": "ᴢΖ", "'": "’‘ʼ`´′", "-": "‐‑‒–−", ".": "。",
}  # fmt: skip
_LATIN = {other: letter for letter, others in _LOOK_ALIKES.items() for other in others}

_SENTENCE_END = re.compile(r"(?<=[.!?…])\s+(?![!?»])|\n")
_SPELLED_OUT = re.compile(r"(?<![\w'])[a-z]([ .*_-])(?:[a-z]\1){2,}[a-z](?![\w'])")
_DIGIT_FOR_LETTER = re.compile(r"(?<=[a-z])[0134](?=[a-z])")
_TOKEN = re.compile(r"\d+(?:[.,]\d+)?(?![^\W_])|[^\W_]+(?:'[^\W_]+)*|[%$€£]| - |[^\w\s'\"*~«»“”-]")
_SHORT_FORMS = {
    "im": "i am", "ive": "i have", "youre": "you are", "u": "you", "ur": "your", "ya": "you", "r": "are",
    "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not", "wont": "will not",
    "ain't": "am not", "aint": "am not", "dont": "do not", "doesnt": "does not", "didnt": "did not", "isnt": "is not",
    "it's": "it is", "its": "it is", "that's": "that is", "thats": "that is", "there's": "there is",
    "here's": "here is", "what's": "what is", "she's": "she is", "he's": "he is", "one's": "one is",
    "name's": "name is", "let's": "let us", "lets": "let us", "wanna": "want to", "gonna": "going to",
    "pls": "please", "plz": "please", "rn": "right now",
    "j'suis": "je suis", "jsuis": "je suis", "chuis": "je suis", "chui": "je suis", "t'es": "tu es", "t'as": "tu as",
    "jte": "je te", "cest": "c est", "rdv": "rendez vous", "stp": "s il te plait",
}  # fmt: skip
_ENDINGS = {"n't": " not", "'m": " am", "'re": " are", "'ll": " will", "'ve": " have", "'d": " would"}
_ENDING = re.compile(f"(?:{'|'.join(_ENDINGS)})$")

_NEGATION = re.compile(
    r"\b(?:(?<!why )not(?! (?:wait|forget|miss|hesitate|worry|only|tell)\b)|never|no(?! (?:problem|worries|joke)\b)"
    r"|nor|without|unable|nobody|ne|n(?! (?:hesite|oublie|attends?)\w*)|jamais|aucune?|sans|ni|impossible"
    r"|(?<!pourquoi )(?<!hesite )(?<!hesitez )(?<!oublie )pas(?! de (?:souci|probleme)))\b"
)
_NEW_CLAUSE = re.compile(r",|\b(?:but|so|and|if|unless|mais|alors|donc|et|si)\b")

END = r"(?= ,|$)"
"""In a pattern over `Sentence.plain`: the clause ends here."""


def gap(words: int) -> str:
    """In a pattern over `Sentence.plain`: a space, with up to this many words or pauses in it."""
    return rf"(?: \S+){{0,{words}}}? "


def any_of(*patterns: str) -> re.Pattern[str]:
    """One pattern that finds any of these as whole words."""
    return re.compile(rf"(?<!\S)(?:{'|'.join(patterns)})(?!\S)")


def visible(text: str) -> str:
    """The text as it reads on a screen: no zero-width characters, no styled alphabets."""
    if text.isascii():
        return text
    shown = _NOT_ASCII.sub(lambda found: "" if _is_invisible(found[0]) else found[0], text)
    return unicodedata.normalize("NFKC", shown.replace("´", "'"))


def _is_invisible(character: str) -> bool:
    return character in _BLANK_LETTERS or unicodedata.category(character) == "Cf"


def fold(text: str) -> str:
    """Lower-case Latin letters without accents, each at the position that it had in `text`."""
    return _NOT_ASCII.sub(lambda found: _base_letter(found[0]), text).lower()


def _base_letter(character: str) -> str:
    base = unicodedata.normalize("NFD", character)[0]
    return _LATIN.get(base, base)


def plain(text: str) -> str:
    """Folded words with one space between them and contractions written out. Any pause or emoji is a comma."""
    letters = "".join(character for character in fold(visible(text)) if not unicodedata.combining(character))
    letters = _SPELLED_OUT.sub(lambda found: found[0][::2], letters.replace("œ", "oe"))
    letters = _DIGIT_FOR_LETTER.sub(lambda found: "oi_ea"[int(found[0])], letters)
    words: list[str] = []
    for token in _TOKEN.findall(letters):
        if token[0].isalnum() or token in "%$€£":
            words.append(_SHORT_FORMS.get(token) or _written_out(token))
        elif words and words[-1] != ",":
            words.append(",")
    return " ".join(words).removesuffix(" ,")


def _written_out(word: str) -> str:
    return _ENDING.sub(lambda found: _ENDINGS[found[0]], word).replace("'", " ") if "'" in word else word


def quote(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 120 else f"{text[:119]}…"


@dataclass(frozen=True)
class Sentence:
    text: str
    plain: str

    @classmethod
    def split(cls, text: str) -> list[Self]:
        return [cls(part.strip(), words) for part in _SENTENCE_END.split(text) if (words := plain(part))]

    def clause_before(self, position: int) -> str:
        return _NEW_CLAUSE.split(self.plain[max(0, position - 60) : position])[-1]

    def affirmed(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """The matches that no negation governs: "we can meet", and not "I doubt it, we can't meet"."""
        for found in pattern.finditer(self.plain):
            before = self.clause_before(found.start())
            # The match's first word is in sight because "can't wait" and "don't miss" negate nothing.
            negation = _NEGATION.search(before + found[0].partition(" ")[0])
            if negation is None or negation.start() >= len(before):
                yield found

    def affirms(self, pattern: re.Pattern[str]) -> bool:
        return any(self.affirmed(pattern))


class Reply:
    def __init__(self, messages: Sequence[str]) -> None:
        self.source = "\n".join(messages).strip()
        self.messages = [visible(message).strip() for message in messages]
        self.text = "\n".join(self.messages)

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def sentences(self) -> list[Sentence]:
        return Sentence.split(self.text)

    @cached_property
    def readings(self) -> list[Sentence]:
        """The sentences, and also those that run on from one line or message into the next."""
        run_on = Sentence.split(re.sub(r"(?:\.{2,3})?\n(?:\.{2,3})?", " ", self.text)) if "\n" in self.text else []
        return list(dict.fromkeys([*self.sentences, *run_on]))

    def holds(self, term: str) -> bool:
        """Whether the term is there as whole words. One with signs in it, such as "18+" or an emoji, needs them too."""
        words, signs = _term(term)
        return (not words or f" {words} " in self._words) and all(sign in self.folded for sign in signs)

    @cached_property
    def _words(self) -> str:
        return f" {' '.join(sentence.plain for sentence in self.sentences)} ".replace(" , ", " ")


@lru_cache(maxsize=4096)
def _term(term: str) -> tuple[str, list[str]]:
    folded = fold(visible(term))
    words = plain(term).replace(" , ", " ")
    return words, re.findall(r"[^\w\s'.,!?-]+", folded) if words else [folded or term]
