"""The part of the creator document that holds the strategy rules."""

from typing import Annotated

from pydantic import Field

from stagedoor.domain.conversation import Intent, Language
from stagedoor.domain.fields import DailyHours, Line, Name, Strict, Text

Count = Annotated[int, Field(ge=0)]
Amount = Annotated[float, Field(ge=0)]


class Conditions(Strict):
    """All that are set must hold."""

    intent: Intent | None = None
    mentions: list[Name] = Field(default_factory=list)
    """One of these words is in the fan's unanswered messages."""
    about: list[Line] = Field(default_factory=list)
    """The unanswered messages are close in meaning to one of these examples."""
    tags: list[Name] = Field(default_factory=list)
    """The fan has all of these tags."""
    language: Language | None = None
    hours: DailyHours | None = None
    """In the fan's time."""
    min_messages: Count | None = None
    max_messages: Count | None = None
    min_spent: Amount | None = None
    max_spent: Amount | None = None


class RuleFollowUp(Strict):
    after_minutes: float = Field(ge=0, le=60 * 24 * 365)
    instruction: Line
    thinking: bool = True


class StrategyRule(Strict):
    name: Name
    when: Conditions = Conditions()
    context: Text = ""
    objectives: list[Line] = Field(default_factory=list)
    rules: list[Line] = Field(default_factory=list)
    reroute: Intent | None = None
    tag: list[Name] = Field(default_factory=list)
    """Added to the fan's tags."""
    follow_up: RuleFollowUp | None = None
    hand_over: bool = False
