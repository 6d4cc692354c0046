"""Rules for where a fan lives, and so for their time zone."""

import re
from collections.abc import Iterator
from functools import cache
from zoneinfo import available_timezones

from babel import Locale
from babel.core import get_global

from stagedoor.engine.agents.fact_findings import Finding
from stagedoor.engine.agents.fact_rules.statements import I_AM, JAI, JE_SUIS, Statement, is_common_word
from stagedoor.language.wording import words

_IN = r"(?:(?:a|en|au|aux|sur|pres de) )"
_LIVES = re.compile(
    rf"(?:(?:i (?:now |currently |still )?live|{I_AM} (?:living|based)) (?:in|near) (?:the )?"
    r"|i(?:'?ve| have)? (?:just |recently )?moved to (?:the )?"
    rf"|j'?habite (?:maintenant |desormais )?{_IN}?|je vis (?:maintenant |desormais )?{_IN}"
    rf"|(?:{JAI} [de]e?mm?enage|je viens d(?:e de|'em)menager) {_IN})(?P<place>.+)"
)
_LEFT = re.compile(
    rf"(?:i (?:no longer|do ?n[o']?t) live in (?:the )?|(?:je n'|j'?)habite (?:plus|pas) {_IN}?"
    rf"|je (?:ne )?vis plus {_IN})(?P<place>.+)"
)
_ZONE = re.compile(
    rf"(?:my time ?zone(?: is|'s)|mon fuseau(?: horaire)? (?:est|c'est)|{JE_SUIS} a l'heure d[eu]) (?P<zone>.+)"
    rf"|{I_AM} (?:on|in) (?:the )?(?P<short>[pmce][sd]t|ces?t|.+(?= time))(?: time(?: ?zone)?)?"
)
_PARTICLES = frozenset({"de", "du", "la", "le", "les", "en", "sur", "upon", "of"})
_MOST_WORDS = 3
_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
_ALSO_SOMEWHERE_ELSE = (
    "jersey, georgia, cordoba, center, wake, easter, christmas, victoria, stanley, north, south, west"
)
# Places that the time zone database has no entry for, and countries where all but a few islands share one zone.
_WITHIN = {
    "Europe/Paris": "lyon, marseille, toulouse, nice, nantes, montpellier, strasbourg, bordeaux, lille, rennes, reims, "
    "toulon, grenoble, dijon, angers, nimes, tours, rouen, caen, nancy, metz, annecy, bretagne, normandie, "
    "alsace, corse",
    "Europe/London": "england, angleterre, scotland, ecosse, wales, uk, manchester, liverpool, leeds, bristol, "
    "glasgow, edinburgh",
    "Europe/Brussels": "liege, namur, charleroi, antwerp, anvers",
    "Europe/Zurich": "geneva, geneve, lausanne",
    "Europe/Berlin": "germany, allemagne, munich, hamburg",
    "Europe/Madrid": "spain, espagne, barcelona, barcelone",
    "Europe/Lisbon": "portugal, porto",
    "America/Toronto": "quebec, ottawa, montreal",
    "America/New_York": "nyc, new york city, boston, miami, atlanta, philadelphia, eastern, est, edt",
    "America/Chicago": "houston, dallas, austin, central, cst, cdt",
    "America/Denver": "colorado, mountain, mst, mdt",
    "America/Los_Angeles": "california, californie, san francisco, san diego, seattle, pacific, pst, pdt",
    "Europe/Vienna": "cet, cest",
    "Pacific/Auckland": "new zealand, nouvelle zelande",
}
_ONLY_ZONES = frozenset({"eastern", "central", "mountain", "pacific", "est", "cest"})


def leading_place(written: str) -> str:
    """The place that these words start with: a proper name, or one that is known even in lower case."""
    tokens = written.split()[:_MOST_WORDS]
    proper: list[str] = []
    for token in tokens:
        if not (token[0].isupper() and token != "I") and not (proper and token in _PARTICLES):
            break
        proper.append(token)
    while proper and proper[-1] in _PARTICLES:
        proper.pop()
    name = " ".join(proper)
    if name and "'s" not in name and (_zone_of(name) or not (name.isupper() or is_common_word(name))):
        return name
    for length in range(len(tokens), 0, -1):
        name = " ".join(tokens[:length])
        # In lower case, "nice" and "tours" are places only at the end of the clause.
        if _zone_of(name) and (name == written or name not in ("nice", "tours")):
            return name.title()
    return ""


def _home(statement: Statement) -> Iterator[Finding]:
    found = _LIVES.fullmatch(statement.plain) or _LEFT.fullmatch(statement.plain)
    place = leading_place(statement.part(found, "place")) if found else ""
    if not found or not place or re.search(r"\b(?:when|ago|(?:19|20)\d\d|quand|il y a)\b", found["place"]):
        return
    ended = found.re is _LEFT
    yield Finding("place", place, statement.source, ended=ended)
    zone = _zone_of(place)
    # "Paris, Texas": a second name that is not known to agree leaves the zone in doubt.
    if (
        (region := leading_place(statement.next_clause))
        and region == statement.next_clause
        and _zone_of(region) != zone
    ):
        zone = None
    if zone and not ended:
        yield Finding("timezone", zone, statement.source)


def _time_zone(statement: Statement) -> Iterator[Finding]:
    if found := _ZONE.fullmatch(statement.plain):
        named = (found["zone"] or found["short"]).removesuffix(" time")
        if zone := _zones().get(_key(named)):
            yield Finding("timezone", zone, statement.source)


def _zone_of(place: str) -> str | None:
    return None if _key(place) in _ONLY_ZONES else _zones().get(_key(place))


def _key(name: str) -> str:
    return " ".join(words(name))


@cache
def _zones() -> dict[str, str]:
    """By the name of the zone, of its city, or of a country that has no other, in both languages."""
    known = sorted(zone for zone in available_timezones() if zone.startswith(_REGIONS) and "/" in zone)
    locales = [Locale("en"), Locale("fr")]
    names = {zone: zone for zone in known}
    for zone in (zone for zone in known if zone.count("/") == 1):
        cities = [zone.partition("/")[2], *(locale.time_zones.get(zone, {}).get("city") for locale in locales)]
        names |= dict.fromkeys(filter(None, cities), zone)
    for territory, zones in get_global("territory_zones").items():
        if len(zones) == 1 and zones[0] in names:
            names |= {locale.territories[territory]: zones[0] for locale in locales if territory in locale.territories}
    names |= {place: zone for zone, places in _WITHIN.items() for place in places.split(", ")}
    doubtful = _ALSO_SOMEWHERE_ELSE.split(", ")
    return {_key(name): zone for name, zone in names.items() if _key(name) not in doubtful}


RULES = (_home, _time_zone)
