"""Lengths of time: "in half an hour", "d'ici 2 semaines", "for the next 3 days", "a week from Friday"."""

import re
from datetime import timedelta

from stagedoor.language.return_times.rule import NO_NOUN_NEXT, Found, one_of, position_in, rule
from stagedoor.language.return_times.when import Length, When

_HOUR = 3600
_DAY = 24 * _HOUR
_MONTH = 30 * _DAY
_SECONDS_IN = {
    "seconde?s?|secs?|s": 1,
    "minutes?|mins?|mn|m": 60,
    "hours?|hrs?|heures?|h": _HOUR,
    # A lone "j" is spelled out as "je" before the grammar sees it.
    "days?|d(?! [a-z])|jours?|journees?|jrs?|je(?! [a-z])": _DAY,
    "weeks?|semaines?|sem": 7 * _DAY,
    "fortnights?": 14 * _DAY,
    "months?|mois": _MONTH,
    "years?|yrs?|ans?(?! h)|annees?": 12 * _MONTH,
}
_UNIT = one_of(list(_SECONDS_IN))
_COUNTS = {
    r"(?:1 )?demi|half(?: an?)?|a half": 0.5,
    r"(?:(?:a |1 )?quarter(?: of)?(?: an)?|(?:1 )?(?:petit |bon )?quart(?: d)?)": 0.25,
    r"3 (?:quarters(?: of)?(?: an)?|quarts?(?: d)?)": 0.75,
    r"(?:a )?couple(?: of)?": 2,
    r"(?:a )?few|several|quelques|qq|qqs|plusieurs": 3,
    r"an?|another": 1,
}
_NUMBER = r"\d{1,4}(?:[.,]\d\d?)?"
_COUNT = one_of([*_COUNTS, rf"{_NUMBER}(?: (?:-|to|or|ou|a) {_NUMBER})?(?: and a half)?"])
_PADDING = r"(?: (?:more|good|petite?s?|bonnes?|bons?|de|d))?"
_EXTRA = rf"(?: (?:and a half|et demi|et quart)|(?:(?<= h)|(?<=heure)|(?<=heures)) [0-5]?\d(?! {_UNIT} ))?"
_TERM = rf"({_COUNT}){_PADDING} ({_UNIT})({_EXTRA})"
_LENGTH = rf"(?P<length>{_TERM}(?: (?:and |et )?{_TERM})?)"
_ROUGHLY = (
    "(?:(?:about|around|like|maybe|just|under|over|another|exactly|at least|environ|genre|a peu pres|moins d?e?"
    r"|encore) ){0,2}"
)
# "Après 19h" and "pour 17h30" are times of day, while "pour 2h" and "d'ici 48h" are lengths.
_NO_HOUR_NEXT = r"(?! (?:[6-9]|1\d|2[0-3]) (?:h|heures) )"
_ASKS_FOR_TIME = one_of(
    [f"(?<={lead} )" for lead in ("brb", "afk", "i need", "give me", "laisse moi", "donne moi", "attends")]
)


def _length(text: str, sign: int = 1) -> Length:
    elapsed = days = months = 0.0
    for count, unit, extra in re.findall(f"{_TERM} ", f"{text} "):
        seconds = list(_SECONDS_IN.values())[position_in(list(_SECONDS_IN), unit)]
        amount = sign * (_amount(count) + _extra(extra))
        if seconds < _DAY:
            elapsed += amount * seconds
        elif seconds >= _MONTH and (amount * seconds) % _MONTH == 0:
            months += amount * seconds / _MONTH
        else:
            days += amount * seconds / _DAY
    return Length(timedelta(seconds=elapsed, days=days - int(days)), int(days), int(months))


def _amount(count: str) -> float:
    for pattern, amount in _COUNTS.items():
        if re.fullmatch(pattern, count):
            return amount
    # Of "2 or 3 hours", the longer: better to write a little late than to a fan who is still away.
    return float(re.findall(_NUMBER, count)[-1].replace(",", ".")) + (0.5 if "half" in count else 0)


def _extra(extra: str) -> float:
    if extra.strip().isdigit():
        return int(extra) / 60
    return 0.25 if "quart" in extra else 0.5 if extra else 0


def _read_wait(found: Found) -> When:
    return When(wait=_length(found["length"]))


def _read_stretch(found: Found) -> When:
    """A stretch: "the next three days" start after one day and end after three."""
    whole = _length(f"{found['count'] or 1} {found['unit']}")
    return When(wait=_length(f"1 {found['unit']}"), until=When(wait=whole))


LENGTH_RULES = [
    rule(
        "same time tomorrow|tomorrow (?:at the )?same time|demain (?:a la )?meme heure|meme heure demain",
        When(wait=Length(days=1)),
    ),
    rule(
        rf"(?:in|within|after|for|dans|sous|pendant|(?:d ici(?: a)?|apres|pour){_NO_HOUR_NEXT}) {_ROUGHLY}{_LENGTH}"
        "(?: (?:s )?time| from now)?",
        _read_wait,
    ),
    rule(rf"{_ASKS_FOR_TIME}{_ROUGHLY}{_LENGTH}", _read_wait),
    rule(rf"{_LENGTH} (?:from (?:right )?now|hence|later|plus tard)", _read_wait),
    # With no word before it, "2h" is a time of day.
    rule(rf"(?!\d+ (?:(?:-|ou|a) \d+ )?(?:h|heures?) ){_LENGTH}", _read_wait),
    rule(
        rf"(?:in |dans |{_ASKS_FOR_TIME}){_ROUGHLY}(?:\d\d? (?:-|to|or) )?(?P<minutes>\d\d?){NO_NOUN_NEXT}",
        lambda found: When(wait=Length(timedelta(minutes=int(found["minutes"])))),
    ),
    rule(rf"(?:for the )?next (?P<count>{_COUNT}) (?P<unit>{_UNIT})", _read_stretch),
    rule(r"(?:for|in|within) the next (?P<count>)(?P<unit>hour)", _read_stretch),
    rule(rf"(?P<count>{_COUNT}) prochain (?P<unit>{_UNIT})", _read_stretch),
    rule(rf"(?P<count>{_COUNT}) (?P<unit>{_UNIT}) (?:suivant|a venir|qui viennent)", _read_stretch),
    rule(
        rf"(?:in )?{_LENGTH} (?:from|after|apres|on(?= [a-z]+day ))", lambda found: When(shift=_length(found["length"]))
    ),
    rule(rf"{_LENGTH} (?:before|avant)", lambda found: When(shift=_length(found["length"], -1))),
    rule("day after|lendemain", When(shift=Length(days=1))),
    rule("day before|veille", When(shift=Length(days=-1))),
    rule("en 8|after next", When(shift=Length(days=7))),
    rule("en 15", When(shift=Length(days=14))),
    rule("(?:within|in) the hour|dans l heure", When(wait=Length(timedelta(hours=1)))),
    rule(rf"{_LENGTH} ago|il y a {_ROUGHLY}{_TERM}", When(past=True)),
]
