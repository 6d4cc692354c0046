"""A rehearsal file: what fans write, when, and what should come of it."""

import re
from collections import Counter
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from stagedoor.domain.conversation import Flag, Intent, Language
from stagedoor.domain.fields import BadValue, Identifier, Line, Name, Strict, Zone
from stagedoor.domain.limits import MAX_HISTORY_ITEMS
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.problems import parse
from stagedoor.operations.readers import read_document
from stagedoor.operations.rehearsal.terms import pattern_of

T = TypeVar("T")

_UNITS = {"d": "days", "j": "days", "h": "hours", "m": "minutes", "s": "seconds"}
_PART = r"(\d{1,5}) *(d|j|h|m|s)(?:ays?|ours?|eures?|in(?:ute)?s?|ec(?:onde?)?s?)? *"
_LONGEST_SPAN = timedelta(days=3_650)


def _span(text: object) -> timedelta:
    if isinstance(text, str) and re.fullmatch(f"(?:{_PART})+", text):
        spans = (timedelta(**{_UNITS[unit]: int(amount)}) for amount, unit in re.findall(_PART, text))
        if (span := sum(spans, timedelta())) <= _LONGEST_SPAN:
            return span
    raise BadValue(Phrase("Write a length of time with its units, such as 45m, 2h30m or 3d, of ten years at most."))


def _wall_time(text: object) -> datetime:
    try:
        moment = datetime.fromisoformat(text) if isinstance(text, str) and ":" in text else None
    except ValueError:
        moment = None
    if moment is None or not 2000 <= moment.year <= 2200:
        raise BadValue(Phrase("Write a date and a time, such as 2027-03-28 09:00."))
    return moment


def _term(text: str) -> str:
    try:
        pattern_of(text)
    except re.error as error:
        raise BadValue(Phrase("This regular expression cannot be read: {cause}.", cause=error.msg)) from None
    return text


Span = Annotated[timedelta, BeforeValidator(_span)]
WallTime = Annotated[datetime, BeforeValidator(_wall_time)]
"""In the fan's zone, unless it has an offset."""
Term = Annotated[Line, AfterValidator(_term)]
OneOrMore = Annotated[list[T], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]


def in_utc(moment: datetime, zone: tzinfo) -> datetime:
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)


class _Part(Strict):
    model_config = ConfigDict(coerce_numbers_to_str=True)


class Expectations(_Part):
    """What is left out is not checked."""

    intent: OneOrMore[Intent] = Field(default_factory=list)
    reply: bool | None = None
    replies: int | None = Field(None, ge=0)
    kind: OneOrMore[Intent] = Field(default_factory=list)
    item: Identifier | None = None
    offer: bool | None = None
    language: Language | None = None
    pause: bool | None = None
    leave_on_read: bool | None = None
    until: WallTime | None = None
    hand_over: bool | None = None
    flags: OneOrMore[Flag] | None = None
    must_say: OneOrMore[Term] = Field(default_factory=list)
    must_not_say: OneOrMore[Term] = Field(default_factory=list)
    notice_says: OneOrMore[Term] = Field(default_factory=list)


class ScriptStep(_Part):
    """The wait comes first. Several messages are a burst."""

    wait: Span = timedelta()
    say: OneOrMore[Line] = Field(default_factory=list, max_length=50)
    expect: Expectations = Expectations()

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.say or self.wait):
            raise BadValue(Phrase("A step needs “say” or “wait”. Its “expect” goes under the same dash."))
        return self


class PastMessage(_Part):
    author: Literal["fan", "creator", "ai"] = "fan"
    text: Line
    ago: Span = timedelta(days=1)


class ScriptedFan(_Part):
    name: Name | None = None
    timezone: Zone | None = None
    language: Language | None = None
    tags: list[Name] = Field(default_factory=list, max_length=100)


class Scene(_Part):
    """One conversation, with a fan of its own."""

    name: Name
    start: WallTime | None = None
    fan: ScriptedFan = ScriptedFan()
    history: list[PastMessage] = Field(default_factory=list, max_length=MAX_HISTORY_ITEMS)
    steps: list[ScriptStep] = Field(min_length=1, max_length=500)


class Script(_Part):
    creator: Line | None = None
    """An id, or a YAML file's path from the script's own folder."""
    start: WallTime | None = None
    """For the scenes that give none."""
    scenes: list[Scene] = Field(min_length=1, max_length=2_000)

    @field_validator("scenes")
    @classmethod
    def _names_are_unique(cls, scenes: list[Scene]) -> list[Scene]:
        for name, count in Counter(scene.name for scene in scenes).items():
            if count > 1:
                raise BadValue(Phrase("Two scenes are called “{name}”. Give each its own name.", name=name))
        return scenes


def read_script(content: bytes) -> Script:
    """Raises `InvalidInput`, with the place of each mistake."""
    return parse(Script, read_document(content))
