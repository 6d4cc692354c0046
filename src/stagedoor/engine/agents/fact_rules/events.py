"""Rules for what is coming up in a fan's life, and for their birthday."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta

from babel.dates import format_date

from stagedoor.domain.conversation import Language
from stagedoor.engine.agents.fact_findings import Finding
from stagedoor.engine.agents.fact_rules.places import leading_place
from stagedoor.engine.agents.fact_rules.statements import I_AM, I_HAVE, JAI, Statement
from stagedoor.engine.agents.fact_rules.vocabulary import EVENT
from stagedoor.language.return_times.days import day_meant
from stagedoor.language.return_times.grammar import expressions
from stagedoor.language.return_times.spelling import plain_words
from stagedoor.language.return_times.when import When

_TIME_FIRST = r"(?P<before>(?:[\w'/]+ ){1,4}?)??"
_EVENT = rf"(?:(?:big|first|next|final|important|gros|grosse|grand|premiere?|prochaine?) )?(?P<event>{EVENT})"
_HAS_EVENT = re.compile(
    rf"{_TIME_FIRST}(?:(?:(?!i got){I_HAVE}|{I_AM} (?:running|doing|taking|sitting|having|training for|going (?:to|on))"
    rf"|it'?s(?= my)) (?:(?:an?|my|the) |(?=exams|finals|surgery|holiday|vacation))"
    rf"|(?P<french>{JAI}|je (?:passe|cours|fais|prepare|pars|vais (?:passer|courir|faire|a))|c'est(?= m)) "
    rf"(?:(?:une?|mon|ma|mes|le|la|les|des|en) |(?=rendez|rdv))){_EVENT}(?P<after> .*)?"
)
_EVENT_IS = re.compile(
    rf"(?P<before>)(?:my|(?P<french>mon|ma|mes)) {_EVENT} (?:is|are|starts?|(?:got|was|has been) (?:moved|postponed)"
    r"|est|c'est|sont|commencen?t?|a lieu|aura lieu|a ete (?:reporte|decale)e?)(?P<after> .*)"
)
_MILESTONE = re.compile(
    rf"{_TIME_FIRST}(?:(?:{I_AM}|i) (?=getting married|moving|graduat|start)|(?P<french>je) )(?P<event>getting married"
    r"|moving(?: house)?|graduat(?:e|ing)|start(?:ing)? (?:a|my) new job|me marie|demenage"
    r"|commence (?:un|mon) nouveau (?:travail|boulot|job))(?P<after> .*)?"
)
_MILESTONES = {
    "gett": "wedding",
    "movi": "move",
    "grad": "graduation",
    "star": "new job",
    "me m": "mariage",
    "deme": "déménagement",
    "comm": "nouveau travail",
}
_TRIP = re.compile(
    rf"{_TIME_FIRST}(?:{I_AM} (?:going|flying|travell?ing|off) (?=to )|(?P<french>je (?:pars|vais|m'envole)) "
    r"(?:en (?:vacances|voyage) )?)(?P<to>to(?: the)?|a|au|aux|en|pour) (?P<after>.*)"
)
_CANCELLED = re.compile(
    rf"(?:my|mon|ma|mes) {_EVENT} (?:is|are|was|got|has been|est|sont|a ete) (?:cancell?ed|called off|annulee?s?)\b.*"
)
_BIRTHDAY = re.compile(
    r"(?:my (?:birthday|bday)(?: is|'s)|(?P<french>mon anniv(?:ersaire)? (?:est|c'est|tombe)"
    r"|c'est mon anniv(?:ersaire)?)|it'?s my (?:birthday|bday))(?P<after> .*)(?P<before>)"
)
_NOT_SURE = re.compile(r"\b(?:not|never|no|pas|plus|jamais|was|were|had|etait|avais|ago|last|derniere?|you|toi)\b")
_ONLY_LINKS = re.compile(r"(?:(?:on|in|the|le|la|en|ce|and|et) )*")


def _event(statement: Statement) -> Iterator[Finding]:
    plain = statement.plain
    if found := _CANCELLED.fullmatch(plain):
        yield Finding("event", statement.part(found, "event"), statement.source, ended=True)
    elif found := _HAS_EVENT.fullmatch(plain) or _EVENT_IS.fullmatch(plain):
        yield from _dated(statement, found, statement.part(found, "event"))
    elif found := _MILESTONE.fullmatch(plain):
        yield from _dated(statement, found, _MILESTONES[found["event"][:4]])
    elif (found := _TRIP.fullmatch(plain)) and (place := leading_place(statement.part(found, "after"))):
        trip = "voyage" if found["french"] else "trip"
        yield from _dated(statement, found, f"{trip} {statement.part(found, 'to')} {place}")


def _birthday(statement: Statement) -> Iterator[Finding]:
    found = _BIRTHDAY.fullmatch(statement.plain)
    when = _when(found) if found else None
    if found and when and _is_exact(when) and (day := _day(statement, found, when)):
        yield Finding("birthday", format_date(day, "d MMMM", _language(found)), statement.source)


def _dated(statement: Statement, found: re.Match[str], what: str) -> Iterator[Finding]:
    """An event with no day named is a habit or a wish as often as a plan."""
    when = _when(found)
    day = _day(statement, found, when) if when else None
    if when is None or day is None:
        return
    if _is_exact(when):
        yield Finding("event", what, statement.source, day=day)
        return
    if when.month or when.months_ahead is not None or (when.wait and when.wait.months):
        period = format_date(day, "MMMM y", _language(found))
        last_day = (day.replace(day=1) + timedelta(days=31)).replace(day=1) - timedelta(days=1)
    elif when.year or when.years_ahead is not None:
        period, last_day = str(day.year), date(day.year, 12, 31)
    else:
        last_day = day + timedelta(days=6 - day.weekday())
        period = " – ".join(format_date(each, "d MMMM", _language(found)) for each in (day, last_day))
    yield Finding("event", f"{what} ({period})", statement.source, subject=what, last_day=last_day)


def _when(found: re.Match[str]) -> When | None:
    before, after = plain_words(found["before"] or ""), plain_words(found["after"] or "")
    if _NOT_SURE.search(before + after):
        return None
    leading = expressions(before)
    # Other words before the subject may be anything: "do you think", "ma sœur et".
    if before and not (leading and _ONLY_LINKS.fullmatch(before[: leading[0].start] + before[leading[0].end :])):
        return None
    whens = [expression.when for expression in (*leading, *expressions(after))]
    return next((replace(when, until=None) for when in whens if when.names_a_day and not when.past), None)


def _day(statement: Statement, found: re.Match[str], when: When) -> date | None:
    month_first = not found["french"] and str(statement.zone).startswith(("America/", "US/", "UTC"))
    try:
        day = day_meant(when, statement.source.sent_at.astimezone(statement.zone), month_first=month_first)
    except (OverflowError, ValueError):
        return None
    return day if day and day.year < 2200 else None


def _is_exact(when: When) -> bool:
    in_days = when.wait is not None and not when.wait.months and (when.wait.days % 7 > 0 or not when.wait.days)
    return in_days or bool(when.said() & {"day", "figures", "weekday", "days_ahead", "holiday"})


def _language(found: re.Match[str]) -> Language:
    return "fr" if found["french"] else "en"


RULES = (_event, _birthday)
