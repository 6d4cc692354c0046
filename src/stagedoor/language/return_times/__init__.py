"""When a fan says that they will be back, in French or English.

`spelling` reduces the message to plain words, `grammar` finds the times in them, `reading` keeps those that are the
fan's own return, and `moments` sets them against the fan's clock.
"""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from stagedoor.language.return_times.cues import BEDTIME
from stagedoor.language.return_times.moments import moment_meant
from stagedoor.language.return_times.reading import returns_named
from stagedoor.language.return_times.spelling import plain_words

__all__ = ["return_time"]

# Goodbyes come last. Reading only the end also bounds the work, whatever is sent.
_CHARACTERS_READ = 1000
_FRENCH = re.compile(r"\b(?:je|le|au|du|retour|dispo|reviens|[a-z]+di|dimanche) ")
_MONTH_FIRST_ZONES = ("America/", "US/", "Canada/", "Pacific/Honolulu", "UTC")


def return_time(text: str, now: datetime, zone: ZoneInfo) -> datetime | None:
    """The moment after `now`, in UTC, at which the fan says that they will be back or can talk; else None."""
    words = plain_words(text[-_CHARACTERS_READ:])
    month_first = str(zone).startswith(_MONTH_FIRST_ZONES) and not _FRENCH.search(words)
    bedtime = bool(BEDTIME.search(words))
    for when in returns_named(words):
        try:
            moment = moment_meant(when, now.astimezone(zone), month_first=month_first, bedtime=bedtime)
        except (OverflowError, ValueError):  # "In 9999 years" is off the calendar.
            continue
        if moment:
            return moment
    return None
