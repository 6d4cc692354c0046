"""Which instant an expression means."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from stagedoor.language.return_times.days import DAY_STARTS_AT, day_meant, moved
from stagedoor.language.return_times.when import Clock, DayPart, Length, When

_DAYTIME = DayPart(start=8, usual=10, end=22)
_EARLIEST_LIKELY_HOUR = 7
# French has the 24-hour clock for the afternoon, so its "6h" is more often what it says.
_EARLIEST_LIKELY_FRENCH_HOUR = 5
_STILL_UP = timedelta(hours=4)
_SHORTEST_NIGHT = timedelta(hours=4)
_LATER_ON = timedelta(hours=2)


def moment_meant(when: When, now: datetime, *, month_first: bool, bedtime: bool) -> datetime | None:
    """The instant in UTC, or None if it is over. `now` is on the fan's clock; `bedtime` says they are off to sleep."""
    if when.past:
        return None
    if when.zone:
        now = now.astimezone(ZoneInfo(when.zone))
    if when.wait and when.wait.elapsed:
        moment = _utc(datetime.combine(moved(now.date(), when.wait), now.timetz())) + when.wait.elapsed
    else:
        days = _possible_days(when, now, month_first)
        shift = when.shift or Length()
        choices = sorted(
            choice for day in days for choice in _on_day(moved(day, shift), when, now) if _utc(choice) > _utc(now)
        )
        if not choices:
            return None
        moment = _utc(_likeliest(choices, when, now, bedtime)) + shift.elapsed
    return moment if moment > _utc(now) else None


def _utc(moment: datetime) -> datetime:
    """Python adds and compares times of one zone by the wall clock, which is wrong across a clock change."""
    return moment.astimezone(UTC)


def _possible_days(when: When, now: datetime, month_first: bool) -> list[date]:
    today = now.date()
    # In the small hours, "tonight at 2" belongs to the evening that began yesterday.
    last_night = [today - timedelta(days=1)] if now.hour < DAY_STARTS_AT and when.clock else []
    if not when.names_a_day:
        return [*last_night, today, today + timedelta(days=1)]
    if when.days_ahead == 0:
        return [*last_night, today]
    day = day_meant(when, now, month_first=month_first)
    return [day] if day else []


def _on_day(day: date, when: When, now: datetime) -> list[datetime]:
    def at(hours: float) -> datetime:
        return datetime.combine(day, time(), now.tzinfo) + timedelta(hours=hours)

    if when.clock:
        return [at(hour) + timedelta(minutes=when.clock.minute) for hour in _possible_hours(when.clock, when)]
    if when.wait and not when.part and _DAYTIME.start <= now.hour < _DAYTIME.end:
        return [datetime.combine(day, now.timetz())]
    part = when.part or _DAYTIME
    if at(part.usual) > now:
        return [at(part.usual)]
    if not when.names_a_day and part.end <= 12:
        return []  # "In the morning", said during one, is the next.
    # "Tonight", said at nine, is later on in what is left of it.
    end = at(part.end if when.part else 24)
    return [now + min(_LATER_ON, (end - now) / 2)] if now < end else []


def _possible_hours(clock: Clock, when: When) -> list[int]:
    """Hours from the start of the day; past 24 for the night that follows it."""
    hour = clock.hour
    if part := when.part:
        if part.end <= 12 and hour < 12:
            return [hour]  # "One in the morning" is nearer to noon than to dawn, and still means the night.
        readings = [hour, hour + 24] if clock.exact else [hour % 12, hour % 12 + 12, hour % 12 + 24]
        return [min(readings, key=lambda reading: max(part.start - reading, reading - part.end))]
    if hour in (0, 24):
        return [24] if when.names_a_day else [0, 24]
    if clock.exact:
        return [hour]
    if not when.names_a_day or when.days_ahead == 0:
        return [hour % 12, hour % 12 + 12] if hour != 12 or not clock.french else [12]
    earliest = _EARLIEST_LIKELY_FRENCH_HOUR if clock.french else _EARLIEST_LIKELY_HOUR
    return [hour if hour >= earliest else hour + 12]


def _likeliest(choices: list[datetime], when: When, now: datetime, bedtime: bool) -> datetime:
    """The next one, unless the fan would be asleep then."""
    if when.clock is None or when.clock.exact or when.part:
        return choices[0]
    if bedtime and (now.hour >= 19 or now.hour < DAY_STARTS_AT):
        awake = (choice for choice in choices if choice - now >= _SHORTEST_NIGHT and choice.hour >= DAY_STARTS_AT)
    else:
        awake = (choice for choice in choices if choice - now <= _STILL_UP or not 1 <= choice.hour <= 5)
    return next(awake, choices[0])
