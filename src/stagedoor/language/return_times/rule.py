"""A grammar rule: a pattern over plain words, and what a match means."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from stagedoor.language.return_times.when import When

Found: TypeAlias = re.Match[str]
Reader: TypeAlias = Callable[[Found], When | None]


@dataclass(frozen=True)
class Rule:
    pattern: re.Pattern[str]
    read: Reader
    """Gives None for a match that makes no sense, such as 27 o'clock."""


def rule(pattern: str, meaning: Reader | When) -> Rule:
    """The pattern must end where a word does."""
    return Rule(re.compile(f"(?:{pattern}) "), meaning if callable(meaning) else lambda _: meaning)


def one_of(patterns: Sequence[str]) -> str:
    return f"(?:{'|'.join(patterns)})"


def position_in(patterns: Sequence[str], word: str) -> int:
    return next(position for position, pattern in enumerate(patterns) if re.fullmatch(pattern, word))


# A number with no unit is a time only if no noun follows it: "at 6 then", but not "at 6 dollars".
NO_NOUN_NEXT = (
    r"(?= (?:$|[.,;!?()-]|(?:i|we|so|then|or|and|but|if|when|ok|okay|ish|sharp|max|tops|maybe|probably|hopefully|lol"
    r"|haha|babe|bye|x+|please|though|after|at|in|on|to|for|this|next|today|tonight|tomorrow|[a-z]+day|talk|see|ttyl"
    r"|je|et|ou|mais|si|donc|alors|a|au|vers|ce|dans|apres|demain|[a-z]+di|dimanche|promis|bisous|normalement"
    "|prochain|matin|soir|my|your|love|miss|have|take|gotta|gtg|brb|will|cause|because|as|unless|once|tho|thanks"
    "|promise|how|what|with|just|instead|latest|comment|avec|pour|juste"
    r"|around|about|by|pile|environ|biz|merci|stp) ))"
)
