"""Which day an expression means."""

import calendar
from dataclasses import replace
from datetime import date, datetime, timedelta

from stagedoor.language.return_times.holidays import HOLIDAYS, nth_weekday
from stagedoor.language.return_times.when import Length, When

# Someone who writes before this hour has not slept yet: their "tomorrow" starts when they wake.
DAY_STARTS_AT = 4
_WEEKDAY_OF = {None: calendar.MONDAY, "early": calendar.MONDAY, "mid": calendar.WEDNESDAY, "late": calendar.FRIDAY}
_DAY_OF = {None: 1, "early": 1, "mid": 15, "late": 31}
_MONTH_OF = {None: 1, "early": 1, "mid": 6, "late": 12}
_LEAP_CYCLE_MONTHS = 4 * 12


def day_meant(when: When, now: datetime, *, month_first: bool) -> date | None:
    """None for a date that does not exist. `now` is on the fan's clock."""
    today = now.date()
    waking_day = (now - timedelta(hours=DAY_STARTS_AT)).date()
    if when.figures:
        day, month = when.figures
        if month > 12 or (month_first and day <= 12):
            day, month = month, day
        when = replace(when, day=day, month=month)
    if when.holiday:
        dates = (HOLIDAYS[when.holiday](today.year + ahead) for ahead in range(when.years_ahead or 0, 3))
        return next(day for day in dates if day >= today)
    if when.said() & {"day", "month", "months_ahead", "years_ahead"}:
        return _in_the_calendar(when, today)
    if when.days_ahead is not None:
        return waking_day + timedelta(days=when.days_ahead) if when.days_ahead else today
    if when.wait and not when.said() & {"weekday", "weekend"}:
        return moved(today, when.wait)
    return _in_the_week(when, waking_day)


def moved(day: date, length: Length) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + length.months, 12)
    return _clamped(year, month + 1, day.day) + timedelta(days=length.days)


def _clamped(year: int, month: int, day: int) -> date:
    return date(year, month, min(day, calendar.monthrange(year, month)[1]))


def _in_the_week(when: When, today: date) -> date:
    weekday = when.weekday
    if weekday is None:
        weekday = calendar.SATURDAY if when.weekend else _WEEKDAY_OF[when.edge]
    if when.wait or when.weeks_ahead is not None:
        inside = moved(today, when.wait or Length(days=7 * (when.weeks_ahead or 0)))
        day = inside + timedelta(days=weekday - inside.weekday())
        # What is left of this week starts tomorrow.
        return day if day >= today and when.weekday is not None else max(day, today + timedelta(days=1))
    if when.weekday is None and today.weekday() == calendar.SATURDAY:
        return today + timedelta(days=1)
    return today + timedelta(days=(weekday - today.weekday() - 1) % 7 + 1)


def _in_the_calendar(when: When, today: date) -> date | None:
    """The first day from today on that fits all that was said."""
    year = today.year + when.years_ahead if when.years_ahead is not None else when.year
    month = when.month or (_MONTH_OF[when.edge] if year else None)
    first = date(year, 1, 1) if year else moved(today, Length(months=when.months_ahead or 0))
    for ahead in range(12 if year else _LEAP_CYCLE_MONTHS):
        inside = moved(first, Length(months=ahead))
        if month not in (None, inside.month):
            continue
        if when.day:
            day = _clamped(inside.year, inside.month, when.day)
            if day.day != when.day:
                continue
        elif when.weekday is not None:
            day = nth_weekday(inside.year, inside.month, when.weekday, when.nth or 1)
        else:
            day = _clamped(inside.year, inside.month, _DAY_OF[when.edge])
            if (inside.year, inside.month) == (today.year, today.month):
                day = max(day, today + timedelta(days=1))
        if day >= today:
            return day
    return None
