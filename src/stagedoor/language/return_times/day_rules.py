"""Days: "après-demain", "next Friday", "the 14th", "31/10", "fin mars", "ce week-end", "Christmas"."""

import re

from stagedoor.language.return_times.holidays import HOLIDAYS
from stagedoor.language.return_times.rule import NO_NOUN_NEXT, Found, one_of, position_in, rule
from stagedoor.language.return_times.when import DayPart, Edge, When

_WEEKDAYS = (
    "monday|lundi|mon|lun",
    "tuesday|mardi|tues?",
    "wednesday|mercredi|weds?|(?<!la )mer",
    "thursday|jeudi|thu|thurs?|(?<!le )(?<!du )(?<!au )jeu",
    "friday|vendredi|fri|ven",
    "saturday|samedi|sat|sam",
    "sunday|dimanche|(?<!the )sun|dim",
)
_MONTHS = (
    "january|janvier|janv?",
    "february|fevrier|feb|fevr?",
    "march|mars|mar",
    "april|avril|apr|avr",
    "may|mai",
    "june|juin|jun",
    "july|juillet|jul|juill?",
    "august|aout|aug",
    "september|septembre|sept?",
    "october|octobre|oct",
    "november|novembre|nov",
    "december|decembre|dec",
)
_EDGES: dict[Edge, str] = {
    "early": "early|beginning|start|debut",
    "mid": "mid|middle|mi|milieu",
    "late": "late|end|fin",
}
# "Mon" is also French for "my".
_NOT_MY = rf"(?:(?!mon [a-z])|(?=mon{NO_NOUN_NEXT})|(?=mon (?:the|morning|afternoon|evening|night|{one_of(_MONTHS)}) ))"
_WEEKDAY = _NOT_MY + one_of(_WEEKDAYS)
_FRENCH_WEEKDAY = "lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche"
_MONTH = rf"(?P<month>{one_of(_MONTHS)})"
_YEAR = r"(?:(?: ,)? (?P<year>(?:19|20)\d\d))?"
_DAY = r"(?P<day>\d\d?)(?: th)?"
_LAST_DAY = r"(?P<last>\d\d?)(?: th)?"
_NOT_AN_HOUR = r"(?! (?:h|heures?|am|pm|oclock|min|minutes) )"
_THROUGH = r"(?:-|to|until|through|thru|and|au|jusqu au|et)(?: the| le)?"
_THIS = r"(?:this|ce|cet|cette|current)"
_NEXT = r"(?:(?:this )?(?:next|coming|upcoming)|following|prochain)"
_COMING = r"(?:prochain|suivant|qui vient|d apres|a venir)"
_WEEK = r"(?:week|semaine|sem)"
_OF = r"(?:(?:of|in|de|du|d|la|l|the|-) ){0,2}"
_PERIOD_NEXT = rf"(?= {_OF}(?:(?:{_THIS}|{_NEXT}) )?(?:{_WEEK}|month|mois|year|annee|{one_of(_MONTHS)}) )"


def _read_date(found: Found) -> When | None:
    said = {name: value for name, value in found.groupdict().items() if value}
    day, last, year = (int(said[name]) if name in said else None for name in ("day", "last", "year"))
    month = None
    if "month" in said:
        month = int(said["month"]) if said["month"].isdigit() else position_in(_MONTHS, said["month"]) + 1
    if any(value is not None and not 1 <= value <= most for value, most in ((day, 31), (last, 31), (month, 12))):
        return None
    weekday = position_in(_WEEKDAYS, said["weekday"]) if "weekday" in said else None
    if day and last and last < day and month and found.start("month") > found.start("last"):
        # "Du 28 au 3 avril" starts in March.
        return When(day=day, month=(month - 2) % 12 + 1, until=When(day=last, month=month))
    return When(day=day, month=month, year=year, weekday=weekday, until=When(day=last) if last else None)


def _read_figures(found: Found) -> When | None:
    first, second, *year = map(int, re.findall(r"\d+", found[0]))
    if not (1 <= min(first, second) <= 12 and max(first, second) <= 31):
        return None
    return When(figures=(first, second), year=(year[0] if year[0] > 99 else 2000 + year[0]) if year else None)


def _read_weekdays(found: Found) -> When:
    last = found.groupdict().get("last")
    until = When(weekday=position_in(_WEEKDAYS, last)) if last else None
    return When(weekday=position_in(_WEEKDAYS, found["first"]), until=until)


def _read_nth(found: Found) -> When:
    nth = int(found["nth"]) if found["nth"] else -1
    if found["what"] in ("day", "jour"):
        return When(day=nth) if nth > 0 else When(edge="late")
    if found["what"] == "weekend":
        return When(nth=nth, weekday=5)
    return When(nth=nth, weekday=0 if re.fullmatch(_WEEK, found["what"]) else position_in(_WEEKDAYS, found["what"]))


DAY_RULES = [
    rule("today|aujourd hui|ce jour|dans la journee", When(days_ahead=0)),
    rule(
        "tomorrow|demain|(?:le )?lendemain(?! d[eu] )|(?:next|following) day|jour (?:suivant|d apres)",
        When(days_ahead=1),
    ),
    rule("day after tomorrow|apres demain|surlendemain", When(days_ahead=2)),
    rule("all day|toute la journee", When(part=DayPart(8, 10, 20), until=When(part=DayPart(18, 20, 24)))),
    rule("apres apres demain", When(days_ahead=3)),
    rule(rf"(?:(?:{_THIS}|{_NEXT}) )?(?P<first>{_WEEKDAY})(?: {_COMING}| s)?", _read_weekdays),
    rule(rf"(?P<first>{_WEEKDAY}) (?:to|through|thru|-|a|au) (?P<last>{_WEEKDAY})", _read_weekdays),
    rule(rf"{_THIS} {_WEEK}|(?:dans la|en) semaine", When(weeks_ahead=0)),
    rule(rf"(?:(?<=of the )|(?<=in the )|(?<=of )|(?<=mid )|(?<=de )|(?<=de la )){_WEEK}|midweek", When(weeks_ahead=0)),
    rule(rf"{_NEXT} {_WEEK}|{_WEEK} (?:{_COMING}|pro)", When(weeks_ahead=1)),
    rule("week after next", When(weeks_ahead=2)),
    rule(rf"(?:(?:{_THIS}|{_NEXT}) )?weekend(?: {_COMING})?", When(weekend=True)),
    rule(
        rf"{_THIS} (?:month|mois)(?: ci)?|(?:(?<=of the )|(?<=of )|(?<=du )|(?<=de ))(?:month|mois)",
        When(months_ahead=0),
    ),
    rule(rf"{_NEXT} (?:month|mois)|mois {_COMING}", When(months_ahead=1)),
    rule(rf"{_THIS} (?:year|annee)|(?:(?<=of the )|(?<=of )|(?<=d )|(?<=de l ))(?:year|annee)", When(years_ahead=0)),
    rule(rf"{_NEXT} (?:year|annee)|(?:an|annee) {_COMING}", When(years_ahead=1)),
    *(rule(f"(?:{words}){_PERIOD_NEXT}", When(edge=edge)) for edge, words in _EDGES.items()),
    rule(
        rf"(?:(?P<nth>[1-5]) th|last|dernier) (?P<what>{_WEEKDAY}|weekend|{_WEEK}|day|jour)(?= (?:of|in|de|du|d) )",
        _read_nth,
    ),
    rule(rf"{_DAY} (?:of )?{_MONTH}{_YEAR}(?: prochain)?", _read_date),
    rule(rf"{_MONTH} (?:the )?{_DAY}{_NOT_AN_HOUR}{_YEAR}", _read_date),
    rule(rf"{_DAY} {_THROUGH} (?:{_WEEKDAY} )?{_LAST_DAY} (?:of )?{_MONTH}{_YEAR}", _read_date),
    rule(rf"{_MONTH} {_DAY} {_THROUGH} {_LAST_DAY}{_NOT_AN_HOUR}{_YEAR}", _read_date),
    rule(rf"(?:(?<=du )|(?<=the )|(?<=le )){_DAY} {_THROUGH} {_LAST_DAY}{NO_NOUN_NEXT}", _read_date),
    rule(rf"(?P<day>\d\d?) th(?:{NO_NOUN_NEXT}|(?= (?:of|du|around|by) ))", _read_date),
    rule(rf"(?:(?<=le )|(?<=au )|(?<=on the ))(?P<day>\d\d?)(?:{NO_NOUN_NEXT}|(?= (?:du|de|en|entre) ))", _read_date),
    rule(rf"(?P<weekday>{_FRENCH_WEEKDAY}) {_DAY}(?:{NO_NOUN_NEXT}|(?= (?:de|en|entre) ))", _read_date),
    rule(rf"(?:(?:in|en|next|this|mois de|mois d) |(?!ma[ry] )){_MONTH}{_YEAR}(?: prochain)?", _read_date),
    rule(rf"(?:(?<=of )|(?<=mid )|(?<=early )|(?<=late )|(?<=until )){_MONTH}{_YEAR}", _read_date),
    rule(r"(?P<year>\d{4})(?: - |/)(?P<month>\d\d?)(?: - |/)(?P<day>\d\d?)", _read_date),
    rule(r"(?<=le )(?P<day>\d\d?) (?P<month>\d\d)(?: (?P<year>20\d\d))?" + _NOT_AN_HOUR, _read_date),
    rule(r"\d\d?/\d\d?(?:/\d\d(?:\d\d)?)?|\d\d?(?:\.| - )\d\d?(?:\.| - )\d\d(?:\d\d)?", _read_figures),
    rule(r"(?:(?<=le )|(?<=on ))\d\d?(?:\.| - )\d\d?" + NO_NOUN_NEXT, _read_figures),
    *(rule(names, When(holiday=names)) for names in HOLIDAYS),
    rule(
        "yesterday|last|hier|dernier|since|depuis|every|each|chaque|tous les|toutes les|(?:mon|tues|wednes|thurs|fri"
        "|satur|sun|week)days",
        When(past=True),
    ),
]
