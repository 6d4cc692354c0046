"""Find the time expressions in plain words. An expression is a run of pieces, in any order, that agree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from stagedoor.language.return_times.clock_rules import CLOCK_RULES
from stagedoor.language.return_times.day_rules import DAY_RULES
from stagedoor.language.return_times.length_rules import LENGTH_RULES
from stagedoor.language.return_times.when import When

_RULES = [*LENGTH_RULES, *CLOCK_RULES, *DAY_RULES]

LINKING_WORDS = (
    "at|on|in|the|of|by|for|from|around|about|like|after|before|between|starting|sometime|some time|later|early|late"
    "|maybe|probably|say|sharp|ish|or so|exactly|during|over|within"
    "|a|au|aux|le|la|l|les|de|du|d|des|en|dans|vers|pour|sur|coups|partir|ici|entre|apres|avant|environ|alentours"
    "|environs|autour|genre|pile|pil|precises?|petantes?|tot|tard|plus tard|courant"
)
_LINK = re.compile(rf"(?:(?:{LINKING_WORDS}|[,(-]) ){{0,5}}")
_RANGE_LINK = re.compile(r"(?:to|through|thru|-|au) (?:the )?")
_WISHES = ("good ", "great ", "nice ", "happy ", "merry ", "bon ", "bonne ", "belle ", "joyeux ", "joyeuses ")
_ONE_WAY_TO_NAME_A_DAY = {"days_ahead", "holiday", "figures", "month", "weeks_ahead", "months_ahead"}
# What may go with "in two hours", and with "in two weeks".
_WITH_HOURS = {"wait", "until", "past"}
_WITH_DAYS = _WITH_HOURS | {"weekday", "weekend", "clock", "part", "zone"}


@dataclass(frozen=True)
class Expression:
    start: int
    end: int
    when: When


def expressions(words: str) -> list[Expression]:
    found: list[Expression] = []
    for piece in _pieces(words):
        if words.endswith(_WISHES, 0, piece.start) and piece.when.said() <= {"part", "weekend", "holiday"}:
            continue
        joined = _join(found[-1].when, words[found[-1].end : piece.start], piece.when) if found else None
        if joined:
            found[-1] = Expression(found[-1].start, piece.end, joined)
        else:
            found.append(piece)
    return [expression for expression in found if expression.when.said() - {"zone", "shift", "edge"}]


def _pieces(words: str) -> Iterator[Expression]:
    """From left to right, the longest match; between equals, the first rule."""
    start = 0
    while start < len(words):
        readings = [
            Expression(start, found.end(), when)
            for rule in _RULES
            if (found := rule.pattern.match(words, start)) and (when := rule.read(found))
        ]
        if readings:
            longest = max(readings, key=lambda reading: reading.end)
            yield longest
            start = longest.end
        else:
            start = words.index(" ", start) + 1


def _join(first: When, between: str, second: When) -> When | None:
    if _RANGE_LINK.fullmatch(between) and first.day and second.day:
        return first.updated(When(until=second))
    if not _LINK.fullmatch(between):
        return None
    # In "je finis à 18h, à demain" the comma starts a goodbye.
    if "," in between and (first.past or second.past or (between.endswith("a ") and second.names_a_day)):
        return None
    said = first.said() | second.said()
    if first.part and second.part and "after" not in between:
        # "Ce soir après le dîner": the second narrows the first.
        return first.updated(second) if first.part.start <= second.part.usual <= first.part.end else None
    if first.said() & second.said() or len(said & _ONE_WAY_TO_NAME_A_DAY) > 1:
        return None
    joined = first.updated(second)
    if joined.wait and said - (_WITH_HOURS if joined.wait.elapsed else _WITH_DAYS):
        return None
    return joined
