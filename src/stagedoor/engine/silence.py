"""When saying nothing is allowed, and until when."""

from datetime import UTC, datetime, timedelta

from stagedoor.domain.decision import LeaveOnRead, Pause
from stagedoor.domain.hours import next_occurrence
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.turn import Turn
from stagedoor.language.return_times import return_time

Silence = LeaveOnRead | Pause

WAIT_FOR_UNKNOWN_HABITS = timedelta(hours=8)
SHORTEST_WAIT = timedelta(hours=1)
LONGEST_PAUSE = timedelta(days=30)
_ABOUT_THE_SAME_TIME = timedelta(minutes=30)


class BadPause(ValueError):
    """Its text tells the model what to change."""


def may_leave_on_read(turn: Turn) -> bool:
    snapshot = turn.snapshot
    return _answers_the_fan(turn) and snapshot.request.may_leave_on_read and not snapshot.allowance.offer_is_open


def may_pause(turn: Turn) -> bool:
    """After an offer, silence would punish a refusal, unless the fan says when they will be back."""
    return _answers_the_fan(turn) and (not turn.snapshot.allowance.offer_is_open or named_return(turn) is not None)


def _answers_the_fan(turn: Turn) -> bool:
    """A follow-up or an operator's request exists in order to say something."""
    return turn.snapshot.request.trigger == "message"


def named_return(turn: Turn) -> datetime | None:
    """When the fan last said that they would be back, if that is still to come."""
    for message in reversed(turn.snapshot.unanswered):
        if moment := return_time(message.text, message.sent_at, turn.snapshot.fan.timezone):
            return moment if turn.now() < moment <= turn.now() + LONGEST_PAUSE else None
    return None


async def leave_on_read(turn: Turn, reason: Phrase) -> LeaveOnRead:
    contact_time, now = await turn.surroundings.contact_time(), turn.now()
    if contact_time is None:
        return LeaveOnRead(now + WAIT_FOR_UNKNOWN_HABITS, reason)
    return LeaveOnRead(next_occurrence(contact_time, now + SHORTEST_WAIT, turn.snapshot.fan.timezone), reason)


def pause(turn: Turn, resume_at: str, reason: Phrase) -> Pause:
    zone, now = turn.snapshot.fan.timezone, turn.now()
    try:
        moment = datetime.fromisoformat(resume_at)
        until = moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
    except (ValueError, OverflowError):
        raise BadPause("resume_at must be an ISO 8601 date and time, as in YYYY-MM-DDTHH:MM.") from None
    if until <= now:
        raise BadPause(f"resume_at is in the past. For the fan it is now {now.astimezone(zone):%Y-%m-%dT%H:%M}.")
    if until > now + LONGEST_PAUSE:
        raise BadPause(f"resume_at must be within {LONGEST_PAUSE.days} days.")
    named = named_return(turn)
    agrees = named is not None and abs(until - named) <= _ABOUT_THE_SAME_TIME
    if turn.snapshot.allowance.offer_is_open and not agrees:
        raise BadPause("After an offer, pause only until the time that the fan gave. Otherwise answer them.")
    return Pause(until, reason, named_by_fan=agrees)
