"""One conversation with all that the console shows around it, read in one go."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import func, select

from stagedoor.domain.conversation import Language
from stagedoor.jobs.control import pending_drafts
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.sales import offers_of
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.operations.facts import FactView, fact_views
from stagedoor.operations.fans import fan_view
from stagedoor.operations.lookups import key_of
from stagedoor.operations.messages import message_views, unsent_views
from stagedoor.operations.views import DraftView, FanView, JobView, MessageView, OfferView, UnsentView
from stagedoor.store.creators import StoredCreator
from stagedoor.store.messages import page_of_messages, writing_times
from stagedoor.store.tables import AlertRow, JobRow

PAGE_SIZE = 50
_ON_ITS_WAY = ("pending", "sending")


@dataclass(frozen=True)
class History:
    lines: list[MessageView | UnsentView]
    """Oldest first. A part that will never be sent stands where it would have been."""
    earlier: MessageView | None
    """The message just before these, if there is one."""
    first_message: str | None
    offers: dict[str, OfferView]


@dataclass(frozen=True)
class Conversation:
    pk: int
    creator: StoredCreator
    fan: FanView
    zone: ZoneInfo
    takeover: str | None
    takeover_until: datetime | None
    history: History
    on_its_way: list[UnsentView]
    drafts: list[DraftView]
    facts: list[FactView]
    active_hours: list[int]
    """The fan's messages in each hour of their own day."""
    job: JobView | None
    previous_job: int | None
    next_job: int | None
    is_working: bool
    unseen_alerts: int


async def read_conversation(
    runtime: Runtime, creator_id: str, fan_id: str, language: Language, job_id: str = ""
) -> Conversation:
    """With the trace of `job_id`, or else of the latest job."""

    def run(tx: Transaction) -> Conversation:
        chat = tx.chat(creator_id, fan_id)
        unsent, zone = unsent_views(chat, language), chat.zone
        hours = Counter(moment.astimezone(zone).hour for moment in writing_times(tx.session, chat.fan.pk))
        own = JobRow.fan_pk == chat.fan.pk
        statuses = dict(tx.session.execute(select(JobRow.pk, JobRow.status).where(own)).all())
        wanted = key_of(job_id) or 0
        shown = wanted if wanted in statuses else max(statuses, default=0)
        unseen = select(func.count()).where(AlertRow.fan_pk == chat.fan.pk, AlertRow.seen_at.is_(None))
        return Conversation(
            pk=chat.fan.pk,
            creator=chat.creator,
            fan=fan_view(chat, language),
            zone=zone,
            takeover=chat.fan.takeover,
            takeover_until=chat.fan.takeover_until,
            history=_history(chat, unsent, language),
            on_its_way=[part for part in unsent if part.status in _ON_ITS_WAY],
            drafts=[DraftView.of(row, language) for row in pending_drafts(chat)],
            facts=fact_views(chat),
            active_hours=[hours[hour] for hour in range(24)],
            job=JobView.of(row, language) if (row := tx.session.get(JobRow, shown)) else None,
            previous_job=max((pk for pk in statuses if pk < shown), default=None),
            next_job=min((pk for pk in statuses if pk > shown), default=None),
            is_working=not {"waiting", "running"}.isdisjoint(statuses.values()),
            unseen_alerts=tx.session.scalar(unseen) or 0,
        )

    return await runtime.read(run)


async def read_history(runtime: Runtime, creator_id: str, fan_id: str, language: Language, before: str) -> History:
    def run(tx: Transaction) -> History:
        chat = tx.chat(creator_id, fan_id)
        return _history(chat, unsent_views(chat, language), language, before)

    return await runtime.read(run)


def time_of(line: MessageView | UnsentView) -> datetime:
    return line.sent_at if isinstance(line, MessageView) else line.queued_at


def _history(chat: Chat, unsent: list[UnsentView], language: Language, before: str | None = None) -> History:
    messages = message_views(chat, page_of_messages(chat.session, chat.fan.pk, PAGE_SIZE + 1, before), language)
    earlier = messages.pop(0) if len(messages) > PAGE_SIZE else None
    # A part that falls between two pages belongs to the later one.
    lost = [
        part
        for part in unsent
        if part.status not in _ON_ITS_WAY
        and (earlier is None or part.queued_at > earlier.sent_at)
        and (before is None or (messages and part.queued_at <= messages[-1].sent_at))
    ]
    lines: list[MessageView | UnsentView] = [*messages, *lost]
    offers = {row.id: OfferView.of(row) for row in offers_of(chat)}
    return History(sorted(lines, key=time_of), earlier, messages[0].id if messages else None, offers)
