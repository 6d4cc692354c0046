"""Times of day: "21h30", "quarter to six", "from 9 to 5", "en fin de matinée"."""

import re
from dataclasses import replace

from stagedoor.language.return_times.rule import NO_NOUN_NEXT, Found, Rule, one_of, rule
from stagedoor.language.return_times.when import Clock, DayPart, When

_NAMED_HOURS = {"noon": 12, "midday": 12, "midi": 12, "midnight": 24, "minuit": 24}
_HOUR_WORD = r"(?:h|heures?|hrs?)"
_MERIDIEM = r"(?: (?:in the )?(?:am|pm))"
_MINUTE_WORD = r"(?: (?:minutes?|mins?|mn))?"
_FRACTION = (
    "(?:et (?:1 )?quart|et demi|(?:et )?[13] quarts?|moins (?:le |1 )?quart|(?:moins |et "
    rf"|passe de )?\d\d?{_MINUTE_WORD})"
)
# "9h 15 mars" and "midi 3 jours" do not give minutes.
_NOT_MINUTES = r"(?! (?:th|h|jours?|janv|fev|mars|avr|mai |juin|juil|aout|sept|oct|nov|dec))"
_FRENCH = rf"(?:\d\d? {_HOUR_WORD}|midi|minuit)(?: {_FRACTION}{_NOT_MINUTES})?"
_DIGITAL = rf"\d\d?:\d\d(?::\d\d)?(?: {_HOUR_WORD})?{_MERIDIEM}?"
_SPOKEN = r"\d\d?(?:\.\d\d| (?:oh |o |0 )\d| [0-5]\d)?|\d{3,4}"
_ENGLISH = rf"(?:{_SPOKEN})(?:(?: oclock)?{_MERIDIEM}| oclock| ish)|(?:12 )?(?:noon|midday|midnight)"
_MARKED = one_of([_DIGITAL, _ENGLISH, _FRENCH])
_ANY = one_of([_MARKED, _SPOKEN])
_LEADS = (
    "at",
    "around",
    "about",
    "by",
    "until",
    "after",
    "before",
    "like",
    "vers",
    "back",
    "tomorrow",
    "tonight",
    "say",
    "make that",
    "make it",
)
_AFTER_LEAD = one_of([f"(?<={lead} )" for lead in (*_LEADS, "day", "morning", "afternoon", "evening", "night")])
_PART_NEXT = (
    r"(?= (?:in the|this|tomorrow|at) (?:morning|afternoon|evening|night) | (?:tonight|tomorrow) | du (?:mat|soir))"
)


def _clock(text: str) -> Clock | None:
    words = text.split()
    french = bool(re.search(r"\b(?:h|heures?|midi|minuit)\b", text))
    digits = re.findall(r"\d+", re.sub(r"[13] quart", "", text))
    if named := next((word for word in words if word in _NAMED_HOURS), None):
        digits = [str(_NAMED_HOURS[named]), *(digits if french else [])]
    if len(digits[0]) > 2:
        digits = [digits[0][:-2], digits[0][-2:]]
    hour = int(digits[0])
    minute = int(digits[1 if ":" in text else -1]) if len(digits) > 1 else _fraction(text)
    if hour > 24 or minute > 59:
        return None
    meridiem = words[-1] in ("am", "pm")
    if meridiem and hour <= 12:
        hour = hour % 12 + (12 if words[-1] == "pm" else 0)
    exact = meridiem or named is not None or hour > 12 or digits[0].startswith("0")
    return Clock(hour, -minute if "moins" in words else minute, exact, french)


def _fraction(text: str) -> int:
    if "3 quart" in text:
        return 45
    return 15 if "quart" in text else 30 if re.search("demi|half", text) else 0


def _read_clock(found: Found) -> When | None:
    clock = _clock(found["clock"])
    return When(clock=clock) if clock else None


def _read_past_or_to(found: Found) -> When | None:
    clock = _clock(found["clock"])
    minutes = int(found["minutes"]) if found["minutes"] else _fraction(found[0])
    if clock is None or minutes > 59:
        return None
    is_before = found["way"] in ("to", "until", "before", "of")
    # "9 to 5" is a working day, while "ten to five" is a time.
    if is_before and found["minutes"] and not found["unit"] and minutes not in (5, 10, 20, 25):
        return None
    return When(clock=replace(clock, minute=-minutes if is_before else minutes))


def _read_range(found: Found) -> When | None:
    first, last = _clock(found["first"]), _clock(found["last"])
    if first is None or last is None:
        return None
    if not first.exact and found["last"].endswith("m"):
        # "7 to 9pm" starts in the evening, and "11 to 1pm" in the morning.
        hour = first.hour % 12
        first = replace(first, hour=hour + 12 if hour + 12 <= last.hour else hour, exact=True)
    return When(clock=first, until=When(clock=last))


_EARLY = r"(?:early(?: in the)?|tot(?: le| dans la| dans l)?|debut (?:de la|de l|de|d))"
_MID = r"(?:mid|middle of the|milieu (?:de la|de l|de|d))"
_LATE = r"(?:late(?: in the)?|end of the|tard(?: le| dans la| dans l)?|fin (?:de la|de l|de|d))"
# Each with its early, middle and late hour.
_PARTS = {
    "morning|matin|matinee|mat": (DayPart(4, 9, 12), (7, 10, 11)),
    "afternoon|arvo|apres midi": (DayPart(12, 15, 19), (13.5, 15, 17.5)),
    "evening|eve|soir|soiree": (DayPart(17, 20, 24), (18.5, 20, 22)),
    "night|nuit": (DayPart(18, 21, 29), (20, 24, 23)),
}
_MOMENTS = {
    "dawn|sunrise|daybreak|aube|petit matin|aurores": DayPart(4, 6.5, 9),
    "breakfast|petit dej(?:euner)?|1 th thing|1 th heure|debut de (?:la )?journee|au reveil": DayPart(5, 8, 11),
    "(?:my )?lunch(?: ?time| break)?|(?:(?:heure du|pause|pendant le|avant le) )?dej(?:euner)?": DayPart(11, 12.5, 14),
    "milieu de (?:la )?journee|mi journee|mid day|middle of the day|entre midi et 2": DayPart(11, 12.5, 14),
    "after (?:my )?lunch|apres (?:le )?dej(?:euner)?": DayPart(12, 13.5, 17),
    "tea ?time|(?:heure du )?gouter": DayPart(15, 16.5, 18),
    "after (?:school|class(?:es)?)|apres (?:l ecole|les cours|mes cours)": DayPart(14, 17, 21),
    "end of (?:the )?day|end(?= of (?:the )?(?:tomorrow|[a-z]+day) )|eod|fin de (?:la )?journee": DayPart(16, 18, 21),
    "after (?:work|my shift)|apres (?:le|mon) (?:travail|boulot|taff?)": DayPart(16, 18.5, 22),
    "(?:dinner|supper)(?: ?time)?|(?:heure du )?diner": DayPart(18, 19.5, 22),
    "after (?:dinner|supper)|apres (?:le )?(?:diner|souper)": DayPart(19, 21, 24),
}
_ZONES = {
    "utc|gmt": "UTC",
    "bst|uk time|london time": "Europe/London",
    "cet(?! apres)|cest|(?:paris|french) time|heure (?:de paris|francaise)": "Europe/Paris",
    "edt|(?<=m )(?:est|et(?= [.,!?]| $))|eastern(?: time)?|heure de montreal": "America/New_York",
    "cst|cdt|central time": "America/Chicago",
    "mst|mdt|mountain time": "America/Denver",
    "pst|pdt(?= [.,!?]| $)|(?<=m )pt|pacific(?: time)?": "America/Los_Angeles",
}


def _part_rules(names: str, part: DayPart, hours: tuple[float, float, float]) -> list[Rule]:
    early, mid, late = (replace(part, usual=hour) for hour in hours)
    rules = []
    for before, after, meant in (
        ("", "", part),
        (f"{_EARLY} ", "", early),
        (f"{_MID} ", "", mid),
        (f"{_LATE} ", "", late),
        ("", " (?:tot|de bonne heure)", early),
        ("", " tard", late),
    ):
        rules += [
            rule(f"{before}(?:{names}){after}", When(part=meant)),
            rule(f"{before}(?:this|ce|cet|cette) (?:{names}){after}", When(part=meant, days_ahead=0)),
        ]
        if before:
            rules.append(rule(f"{before}(?:tomorrow|demain) (?:{names})", When(part=meant, days_ahead=1)))
    return rules


CLOCK_RULES = [
    rule(
        r"(?<!work )(?<!working )(?<!class )(?<!busy )"
        rf"(?:(?:a )?quarter|half|(?P<minutes>\d\d?)(?P<unit> min(?:ute)?s?)?) (?P<way>past|after|to|until|before|of)"
        rf" (?P<clock>{_ENGLISH}|\d\d?{NO_NOUN_NEXT})",
        _read_past_or_to,
    ),
    rule(rf"(?P<minutes>)(?P<way>half) (?P<clock>\d\d?{_MERIDIEM}?)", _read_past_or_to),
    rule(
        rf"(?:from|between|de|entre) (?P<first>{_ANY}) (?:to|until|and|-|a|et|jusqu a) (?P<last>{_MARKED}"
        rf"|(?:{_SPOKEN}){NO_NOUN_NEXT})",
        _read_range,
    ),
    rule(rf"(?P<first>{_ANY}) (?:to|until|or|ou|-|jusqu a) (?P<last>{_MARKED})", _read_range),
    rule(rf"(?P<first>{_FRENCH}) a (?P<last>{_FRENCH})", _read_range),
    rule(rf"(?:{_AFTER_LEAD}|(?=\d\d? to ))(?P<first>\d\d?) (?:to|or|-) (?P<last>\d\d?){NO_NOUN_NEXT}", _read_range),
    rule(rf"(?P<clock>{_DIGITAL})", _read_clock),
    rule(rf"(?P<clock>{_ENGLISH})", _read_clock),
    rule(rf"(?P<clock>{_FRENCH})", _read_clock),
    rule(rf"{_AFTER_LEAD}(?P<clock>{_SPOKEN}){NO_NOUN_NEXT}", _read_clock),
    rule(
        rf"(?:(?<=reviens a )|(?<=retour a )|(?<=demain a )|(?<=soir a )|(?<=di a ))(?P<clock>\d\d?){NO_NOUN_NEXT}",
        _read_clock,
    ),
    rule(rf"(?P<clock>{_SPOKEN}){_PART_NEXT}", _read_clock),
    rule("tonight", When(days_ahead=0, part=DayPart(17, 20, 29))),
    rule("nuit prochain", When(days_ahead=0, part=DayPart(18, 23, 29))),
    rule("late tonight", When(days_ahead=0, part=DayPart(17, 23, 29))),
    *(made for names, (part, hours) in _PARTS.items() for made in _part_rules(names, part, hours)),
    *(rule(names, When(part=part)) for names, part in _MOMENTS.items()),
    *(rule(names, When(zone=zone)) for names, zone in _ZONES.items()),
]
