"""Asking the AI for a reply, now or later, and reading what it did."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import undefer

from stagedoor.domain import states
from stagedoor.domain.conversation import Intent, Language
from stagedoor.domain.errors import Refused
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.control import active_jobs, drop_follow_up, supersede
from stagedoor.jobs.progress import situation
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.operations.control import refuse_if_a_colleague_holds, refuse_if_the_window_is_closed
from stagedoor.operations.lookups import cursor_of, own_row
from stagedoor.operations.views import FollowUpView, JobView
from stagedoor.store.tables import FollowUpRow, JobRow


async def request_reply(
    runtime: Runtime, creator_id: str, fan_id: str, by: str, intent: Intent | None = None, instruction: str = ""
) -> JobView:
    def run(tx: Transaction) -> JobView:
        chat = tx.chat(creator_id, fan_id)
        refuse_if_held(chat)
        refuse_if_a_colleague_holds(chat, by)
        for job in active_jobs(chat):
            if job.trigger == "message":
                supersede(chat, job, Phrase("An operator's request replaces this job."))
        request = {"forced_intent": intent, "instruction": instruction}
        job = JobRow(fan_pk=chat.fan.pk, trigger="manual", status="waiting", created_at=tx.now, **request)
        tx.session.add(job)
        tx.session.flush()
        chat.audit(by, "request_reply", intent or "")
        return JobView.of(job, "en")

    return await runtime.write(run)


def refuse_if_held(chat: Chat) -> None:
    """Refuse an AI message where even a person's word cannot send one."""
    held = states.hold(situation(chat).state)
    if held and held in states.REFUSES_REQUESTS:
        raise Refused(states.HOLD_REASONS[held])
    refuse_if_the_window_is_closed(chat)


async def schedule_follow_up(
    runtime: Runtime, creator_id: str, fan_id: str, at: datetime, instruction: str, by: str, *, thinking: bool = True
) -> FollowUpView:
    def run(tx: Transaction) -> FollowUpView:
        chat = tx.chat(creator_id, fan_id)
        row = FollowUpRow(
            fan_pk=chat.fan.pk, at=at, instruction=instruction, thinking=thinking, origin="operator", named_time=True
        )
        tx.session.add(row)
        tx.session.flush()
        chat.audit(by, "schedule_follow_up")
        return FollowUpView.of(row)

    return await runtime.write(run)


async def cancel_follow_up(runtime: Runtime, creator_id: str, fan_id: str, follow_up_id: str, by: str) -> None:
    def run(tx: Transaction) -> None:
        chat = tx.chat(creator_id, fan_id)
        row, reason = own_row(chat, FollowUpRow, follow_up_id), Phrase("{name} cancelled it.", name=by)
        for job in active_jobs(chat):
            if job.trigger == "follow_up" and job.instruction == row.instruction:
                supersede(chat, job, reason)
        drop_follow_up(chat, row, reason)
        chat.audit(by, "cancel_follow_up")

    await runtime.write(run)


async def list_jobs(
    runtime: Runtime,
    creator_id: str,
    fan_id: str,
    limit: int = 100,
    before: str | None = None,
    language: Language = "en",
) -> list[JobView]:
    def run(tx: Transaction) -> list[JobView]:
        query = select(JobRow).where(JobRow.fan_pk == tx.chat(creator_id, fan_id).fan.pk).options(undefer(JobRow.trace))
        if (cursor := cursor_of(before, "before")) is not None:
            query = query.where(JobRow.pk < cursor)
        rows = tx.session.scalars(query.order_by(JobRow.pk.desc()).limit(limit)).all()
        return [JobView.of(row, language) for row in reversed(rows)]

    return await runtime.read(run)


async def get_job(runtime: Runtime, creator_id: str, fan_id: str, job_id: str, language: Language = "en") -> JobView:
    return await runtime.read(lambda tx: JobView.of(own_row(tx.chat(creator_id, fan_id), JobRow, job_id), language))
