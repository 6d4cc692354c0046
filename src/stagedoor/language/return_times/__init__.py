"""When a fan says that they will be back."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo


def return_time(text: str, now: datetime, zone: ZoneInfo) -> datetime | None:
    """The moment, in UTC, at which the fan says that they will be back or can talk."""
    if found := re.search(r"(?:back in|brb|reviens dans) (\d{1,3}) ?(min|h)", text.lower()):
        return now.astimezone(UTC) + timedelta(minutes=int(found[1]) * (60 if found[2] == "h" else 1))
    if found := re.search(r"(?:demain|tomorrow) (?:à |at )?(1?\d)(?:h|\b)", text.lower()):
        day = now.astimezone(zone) + timedelta(days=1)
        return day.replace(hour=int(found[1]), minute=0, second=0, microsecond=0).astimezone(UTC)
    return None
