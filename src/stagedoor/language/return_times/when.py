"""What a time expression says, before it is set against a clock."""

from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Literal

Edge = Literal["early", "mid", "late"]


@dataclass(frozen=True)
class Clock:
    hour: int
    minute: int = 0
    """Negative for "ten to six"."""
    exact: bool = False
    """False while the hour may be morning or afternoon."""
    french: bool = False


@dataclass(frozen=True)
class Length:
    """Days and months follow the calendar; `elapsed` is real time, whatever the clocks do meanwhile."""

    elapsed: timedelta = timedelta()
    days: int = 0
    months: int = 0


@dataclass(frozen=True)
class DayPart:
    """Hours from midnight; the night ends past 24."""

    start: float
    usual: float
    end: float


@dataclass(frozen=True)
class When:
    """Each field is None unless the fan said it."""

    wait: Length | None = None
    """From now: "in two days"."""
    shift: Length | None = None
    """From whatever else is named: "two days after Christmas"."""
    days_ahead: int | None = None
    weekday: int | None = None
    """Monday is 0."""
    weeks_ahead: int | None = None
    weekend: bool | None = None
    months_ahead: int | None = None
    years_ahead: int | None = None
    edge: Edge | None = None
    """Of the week, month or year."""
    nth: int | None = None
    """Which such weekday of the month, or which week of it; -1 is the last."""
    day: int | None = None
    month: int | None = None
    year: int | None = None
    figures: tuple[int, int] | None = None
    """A date such as 3/4, whose order depends on the writer."""
    holiday: str | None = None
    clock: Clock | None = None
    part: DayPart | None = None
    zone: str | None = None
    past: bool | None = None
    """Over, or recurring: either way not a time to come."""
    until: "When | None" = None
    """What differs at the far end of a range."""

    def said(self) -> set[str]:
        return {name for name, value in vars(self).items() if value is not None}

    def updated(self, other: "When") -> "When":
        return replace(self, **{name: getattr(other, name) for name in other.said()})

    def ending(self) -> "When":
        return self.updated(self.until) if self.until else self

    @property
    def names_a_day(self) -> bool:
        return bool(self.said() - {"clock", "part", "zone", "until", "shift"})
