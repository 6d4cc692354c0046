"""Small sums that the conversation's templates need."""

from datetime import datetime, time, timedelta

from stagedoor.domain.hours import next_occurrence
from stagedoor.operations.conversation import Conversation
from stagedoor.operations.views import JobView, MessageView

_SAME_BREATH = timedelta(minutes=3)


def continues(message: MessageView, following: object) -> bool:
    """Whether two messages go under one caption."""
    return (
        isinstance(following, MessageView)
        and all(
            getattr(message, name) == getattr(following, name) for name in ("author", "written_by", "job", "reason")
        )
        # Each answer by a person has its own buttons to keep it.
        and message.author not in ("operator", "creator")
        and following.sent_at - message.sent_at < _SAME_BREATH
    )


def suggested_follow_up(chat: Conversation, now: datetime) -> datetime:
    """The fan's next best contact time, or else this time tomorrow."""
    if chat.fan.contact_time is None:
        return now + timedelta(days=1)
    return next_occurrence(time.fromisoformat(chat.fan.contact_time), now + timedelta(hours=1), chat.zone)


def milliseconds_of(job: JobView, now: datetime) -> float:
    """Steps overlap, so this is not their sum. A simulated clock stands still, so the longest step counts too."""
    elapsed = ((job.ended_at or now) - job.created_at) / timedelta(milliseconds=1)
    return max([elapsed, *(step.duration_ms for step in job.trace)])
