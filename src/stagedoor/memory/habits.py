"""When each fan tends to be around."""

from collections import defaultdict
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import Session

from stagedoor.language.contact_time import Prior, contact_time, crowd_prior
from stagedoor.store.creators import StoredCreator
from stagedoor.store.messages import writing_times
from stagedoor.store.tables import FanRow, MessageRow

_CROWD_FANS = 300
_CROWD_MESSAGES = 30_000
_PRIOR_LIFE = timedelta(hours=6)


class Habits:
    def __init__(self) -> None:
        self._priors: dict[int, tuple[datetime, Prior]] = {}

    def contact_time(self, session: Session, creator: StoredCreator, fan: FanRow, now: datetime) -> time | None:
        moments = writing_times(session, fan.pk) if fan.message_count > 1 else ()
        if not moments or moments[-1] - moments[0] < timedelta(days=1):
            return None
        zone = ZoneInfo(fan.timezone) if fan.timezone else creator.zone
        return contact_time(moments, zone, self._prior(session, creator, now))

    def forget_crowd(self, creator_pk: int) -> None:
        self._priors.pop(creator_pk, None)

    def _prior(self, session: Session, creator: StoredCreator, now: datetime) -> Prior:
        """The hours of this creator's own crowd, which stand in for what a fan's few days do not show."""
        known = self._priors.get(creator.pk)
        if known is None or now - known[0] > _PRIOR_LIFE:
            crowd = (
                select(FanRow.pk, FanRow.timezone)
                .where(FanRow.creator_pk == creator.pk, FanRow.last_message_at.is_not(None))
                .order_by(FanRow.last_message_at.desc())
                .limit(_CROWD_FANS)
            )
            zones = {pk: ZoneInfo(zone) if zone else creator.zone for pk, zone in session.execute(crowd)}
            written = select(MessageRow.fan_pk, MessageRow.sent_at).where(
                MessageRow.fan_pk.in_(zones), MessageRow.author == "fan"
            )
            moments = defaultdict(list)
            for fan_pk, sent_at in session.execute(written.limit(_CROWD_MESSAGES)):
                moments[fan_pk].append(sent_at)
            known = self._priors[creator.pk] = (now, crowd_prior((sorted(m), zones[pk]) for pk, m in moments.items()))
        return known[1]
