"""A span of hours that comes back every day, such as "22:00-08:00"."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta, tzinfo
from typing import Self

_SPAN = re.compile(r"\s*([01]?\d|2[0-3]):([0-5]\d)\s*-\s*([01]?\d|2[0-4]):([0-5]\d)\s*", re.ASCII)


@dataclass(frozen=True)
class Hours:
    start: time
    end: time

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _SPAN.fullmatch(text)
        if not match:
            raise ValueError(text)
        start_hour, start_minute, end_hour, end_minute = map(int, match.groups())
        hours = cls(time(start_hour, start_minute), time(end_hour % 24, end_minute))
        if hours.start == hours.end:
            raise ValueError(text)
        return hours

    def contain(self, moment: datetime, zone: tzinfo) -> bool:
        local = moment.astimezone(zone).time()
        if self.start < self.end:
            return self.start <= local < self.end
        return local >= self.start or local < self.end

    def first_moment_outside(self, moment: datetime, zone: tzinfo) -> datetime:
        return next_occurrence(self.end, moment, zone) if self.contain(moment, zone) else moment


def next_occurrence(wall_time: time, not_before: datetime, zone: tzinfo) -> datetime:
    """The first instant, from `not_before` on, at which the clocks of `zone` show `wall_time`."""
    today = not_before.astimezone(zone).date()
    # The second fold is the hour that is lived twice when clocks go back.
    candidates = (
        datetime.combine(today + timedelta(days=days), wall_time.replace(fold=fold), zone).astimezone(UTC)
        for days in range(3)
        for fold in (0, 1)
    )
    return next(moment for moment in candidates if moment >= not_before)


def local_stamp(moment: datetime, zone: tzinfo) -> str:
    """A moment as people of either language can read it."""
    return moment.astimezone(zone).strftime("%Y-%m-%d %H:%M %Z")
