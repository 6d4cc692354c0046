"""The clauses of a message that the fan asserts: no question, supposition, joke or reported speech."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from stagedoor.domain.conversation import Message
from stagedoor.language.detect import detect_language
from stagedoor.language.wording import sentences
from stagedoor.safety.guards.text import fold

I_AM = r"(?:i'?m|i am)"
I_HAVE = r"(?:i have(?: got)?|i'?ve got|i got)"
JE_SUIS = r"(?:je suis|j'?suis|chuis?)"
JAI = r"j'?ai"

_CHARACTERS_READ = 2_000
_ABOUT_ONESELF = re.compile(r"\b(?:i|im|ive|my|me|j|je|jai|j(?:suis|adore|aime|habite)|chuis?|mon|ma|mes|moi)\b")
_JOKE = re.compile(r"\b(?:jk|kidding|joking|je (?:rigole|plaisante|deconne|blague)|c'est une blague|role ?play)\b")
_UNASSERTED = re.compile(
    r"\b(?:if|imagine|suppose|pretend|wish|dreamt?|dreamed|maybe|perhaps|said|says|say|told|tells|thinks|wrote|like,"
    r"|si|imaginons|supposons|disons|reve|peut[- ]etre|dit|disait|disent|croit|croient|ecrit|genre)\b"
)
_QUOTED = re.compile(r'"[^"]*"|«[^»]*»|“[^”]*”')
_CLAUSE_BREAK = re.compile(
    r"[,;!()…]|: | - |\.(?!\w)|[^\w\s'/+?:.-]+| (?:but|mais|because|parce que) "
    r"| (?:and|so|et|donc|car) (?=(?:i|im|my|je|j|jai|mon|ma|you|u|toi|tu)\b)"
    r"| (?=(?:what'?s yours|what about (?:you|u)|how about (?:you|u)|wbu|hbu)\b)"
)
_GREETING = r"hi|hey|hello|yo|hiya|salut|coucou|bonjour|bonsoir|slt|cc"
_GREETS = re.compile(rf"(?:{_GREETING})\b|.*\b(?:btw|by the way|au fait|nice to meet|enchantee?)\b")
_LEAD_IN = re.compile(
    rf"(?:(?:{_GREETING}|there|oh|ah|ok|okay|so|and|but|well|yes|yeah|yep|no|btw|by the way|also|actually|now|lol|haha"
    r"|fyi|sadly|oui|ouais|non|bah|ben|et|mais|alors|sinon|au fait|en fait|du coup|maintenant|perso|mdr"
    r"|moi(?= j)|moi aussi(?= j)) )*"
)
_TRAIL = re.compile(
    r"(?: (?:lol|haha\w*|mdr|ptdr|btw|by the way|too|now|actually|though|tho|so much|a lot|these days|au fait|aussi"
    r"|maintenant|desormais|en fait|xd))*$"
)


@dataclass(frozen=True)
class Statement:
    text: str
    plain: str
    """`text` in lower case and without accents, letter for letter."""
    next_clause: str
    introduces: bool
    """Its sentence is a greeting or an aside, where "I'm Sam" gives a name."""
    source: Message
    zone: ZoneInfo

    def part(self, found: re.Match[str], group: str) -> str:
        """A group of a match on `plain`, as the fan wrote it."""
        return self.text[found.start(group) : found.end(group)] if found[group] else ""


def statements(message: Message, zone: ZoneInfo) -> Iterator[Statement]:
    text = unicodedata.normalize("NFC", message.text[:_CHARACTERS_READ]).replace("’", "'")
    whole = fold(text)
    if len(whole) != len(text) or not _ABOUT_ONESELF.search(whole) or _JOKE.search(whole):
        return
    for spaced in sentences(_QUOTED.sub(" … ", text)):
        sentence = " ".join(spaced.split())
        plain = fold(sentence)
        if _UNASSERTED.search(plain):
            continue
        clauses = _clauses(sentence, plain)
        for clause, following in zip(clauses, [*clauses[1:], ""], strict=False):
            if "?" not in clause and (core := _core(clause)):
                yield Statement(core, fold(core), following, bool(_GREETS.match(plain)), message, zone)


def is_common_word(word: str) -> bool:
    # With a capital, a word counts for a language only if it is listed, whatever its ending.
    return detect_language(word.title()) is not None


def one_of(words: str) -> str:
    """A pattern for any of these comma-separated patterns, the longest first."""
    choices = sorted((" ".join(word.split()) for word in words.split(",")), key=len, reverse=True)
    return f"(?:{'|'.join(choices)})"


def _clauses(sentence: str, plain: str) -> list[str]:
    breaks = list(_CLAUSE_BREAK.finditer(plain))
    starts, ends = [0, *(found.end() for found in breaks)], [*(found.start() for found in breaks), len(plain)]
    clauses = [clause for start, end in zip(starts, ends, strict=True) if (clause := sentence[start:end].strip())]
    # In "I live in Paris 😅?" the mark belongs to the words before it.
    return [*clauses[:-2], clauses[-2] + "?"] if len(clauses) > 1 and not clauses[-1].strip("? ") else clauses


def _core(clause: str) -> str:
    plain = fold(clause)
    lead_in, trail = _LEAD_IN.match(plain), _TRAIL.search(plain)
    return clause[lead_in.end() if lead_in else 0 : trail.start() if trail else None]
