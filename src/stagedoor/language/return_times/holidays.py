"""The feast days that people name instead of a date."""

import calendar
from collections.abc import Callable
from datetime import date, timedelta


def nth_weekday(year: int, month: int, weekday: int, nth: int) -> date:
    """`nth` counts from 1, and -1 is the last."""
    days = [week[weekday] for week in calendar.Calendar().monthdayscalendar(year, month) if week[weekday]]
    return date(year, month, days[-1] if nth < 0 else days[min(nth, len(days)) - 1])


def easter(year: int) -> date:
    """The Gregorian computus: the Sunday after the ecclesiastical full moon of spring."""
    century, cycle = year // 100, year % 19
    moon = (century - century // 4 - (8 * century + 13) // 25 + 19 * cycle + 15) % 30
    if moon == 29 or (moon == 28 and cycle > 10):
        moon -= 1
    full_moon = date(year, 3, 21) + timedelta(days=moon)
    return full_moon + timedelta(days=7 - full_moon.isoweekday() % 7)


def _fixed(month: int, day: int) -> Callable[[int], date]:
    return lambda year: date(year, month, day)


def _from_easter(days: int) -> Callable[[int], date]:
    return lambda year: easter(year) + timedelta(days=days)


def _floating(month: int, weekday: int, nth: int, days_later: int = 0) -> Callable[[int], date]:
    return lambda year: nth_weekday(year, month, weekday, nth) + timedelta(days=days_later)


def _french_mothers_day(year: int) -> date:
    last_sunday = nth_weekday(year, 5, calendar.SUNDAY, -1)
    return last_sunday + timedelta(weeks=1) if last_sunday == _from_easter(49)(year) else last_sunday


# Keys are patterns over plain words. Where countries differ, English names follow the United States.
HOLIDAYS: dict[str, Callable[[int], date]] = {
    "(?:christmas|xmas) eve|(?:reveillon|veille) de noel": _fixed(12, 24),
    "(?:christmas|xmas)(?: day)?|(?:jour de )?noel": _fixed(12, 25),
    "boxing day": _fixed(12, 26),
    "new year(?:s| s)? eve|nye|(?:saint|st) sylvestre|reveillon(?: du nouvel an)?": _fixed(12, 31),
    "new year(?:s| s)?(?: day)?|nouvel an|(?:jour|1 th) de l an": _fixed(1, 1),
    "epiphan(?:y|ie)": _fixed(1, 6),
    "(?:(?:saint|st) )?valentine(?:s| s)?(?: day)?|(?:saint|st) valentin": _fixed(2, 14),
    "(?:saint|st) (?:patrick|paddy)(?:s| s)?(?: day)?": _fixed(3, 17),
    "april fool(?:s| s)?(?: day)?": _fixed(4, 1),
    "may day|fete du travail": _fixed(5, 1),
    "fete de la musique": _fixed(6, 21),
    "canada day|fete du canada": _fixed(7, 1),
    "independence day": _fixed(7, 4),
    "bastille day|fete nationale": _fixed(7, 14),
    "assomption": _fixed(8, 15),
    "hall?owe ?en": _fixed(10, 31),
    "toussaint|all saints(?: day)?": _fixed(11, 1),
    "armistice(?: day)?|(?:veterans|remembrance) day": _fixed(11, 11),
    "mardi gras|shrove tuesday|pancake day": _from_easter(-47),
    "good friday|vendredi saint": _from_easter(-2),
    "easter(?: sunday| day)?|(?:dimanche de )?paques": easter,
    "easter monday|lundi de paques": _from_easter(1),
    "(?:jeudi de l )?ascension(?: day)?": _from_easter(39),
    "pentecost|pentecote": _from_easter(49),
    "whit monday|lundi de pentecote": _from_easter(50),
    "(?:mlk|martin luther king)(?: jr)? day": _floating(1, calendar.MONDAY, 3),
    "president(?:s| s) day": _floating(2, calendar.MONDAY, 3),
    "mother(?:s| s) day": _floating(5, calendar.SUNDAY, 2),
    "fete des meres": _french_mothers_day,
    "memorial day": _floating(5, calendar.MONDAY, -1),
    "father(?:s| s) day|fete des peres": _floating(6, calendar.SUNDAY, 3),
    "labou?r day": _floating(9, calendar.MONDAY, 1),
    "thanksgiving(?: day)?": _floating(11, calendar.THURSDAY, 4),
    "black friday": _floating(11, calendar.THURSDAY, 4, days_later=1),
}
