"""Runs a conversation's next job: snapshot, engine, commit, send."""

import asyncio
import logging
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from datetime import time
from functools import partial
from time import monotonic

from sqlalchemy import select, update

from stagedoor.channels.base import Channel, Recipient
from stagedoor.domain.conversation import Hit, Mode
from stagedoor.domain.decision import Decision, Failure, LeaveOnRead, Reply
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.snapshot import Request, Snapshot
from stagedoor.domain.states import Run
from stagedoor.domain.trace import Step
from stagedoor.engine.codes import UNEXPECTED
from stagedoor.engine.decide import decide
from stagedoor.engine.surroundings import Surroundings
from stagedoor.jobs.budget import record_usage, why_builtin
from stagedoor.jobs.control import reopen_unfinished, supersede
from stagedoor.jobs.decisions import Covered, act_on_decision
from stagedoor.jobs.outbox import SendingStep, claim_next_part, courtesy, send_from, send_parts
from stagedoor.jobs.progress import advance
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.snapshot import take_snapshot
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.jobs.voice import record_voice
from stagedoor.store.changes import Watch
from stagedoor.store.creators import StoredCreator
from stagedoor.store.database import find_row
from stagedoor.store.messages import waiting_messages
from stagedoor.store.tables import FollowUpRow, JobRow

log = logging.getLogger(__name__)

_TRACE_EVERY_SECONDS = 0.7
_TRACES_PER_SECOND = 5
"""For all running jobs together. In a rush, live traces lag so that replies do not."""
_TYPING_EVERY_SECONDS = 4.5


@dataclass
class _Job:
    pk: int
    fan_pk: int
    creator: StoredCreator
    snapshot: Snapshot
    covered: Covered
    channel: Channel
    to: Recipient
    mode: Mode
    why_builtin: Phrase | None

    def __post_init__(self) -> None:
        self.steps: dict[int, Step] = {}
        self.trace_changed = False
        self.voice_file: str | None = None

    def hear(self, step: Step) -> None:
        self.steps[step.number] = step
        self.trace_changed = True

    def trace(self) -> list[Step]:
        return [self.steps[number] for number in sorted(self.steps)]


async def run_next_job(runtime: Runtime, fan_pk: int) -> None:
    """Other work for this fan waits behind the job, so whatever is to be sent meanwhile is sent from here."""
    with runtime.changes.watch(f"work:{fan_pk}") as news:
        job = await runtime.write(partial(_start, fan_pk))
        if job is None:
            if news.changed.is_set():
                await send_parts(runtime, fan_pk)
            return
        decision = await _decide_while_wanted(runtime, job, news)
    committed, first_step = await runtime.write(partial(_finish, job, decision))
    await send_from(first_step, runtime, fan_pk)
    if committed and decision and isinstance(decision.outcome, LeaveOnRead) and job.snapshot.unanswered:
        await courtesy(job.channel.mark_read(job.to, job.snapshot.unanswered[-1].id))


async def _decide_while_wanted(runtime: Runtime, job: _Job, news: Watch) -> Decision | None:
    thinking = asyncio.create_task(_think(runtime, job))
    typing = asyncio.create_task(_show_typing(job))
    thinking.add_done_callback(lambda _: news.changed.set())
    runtime.running_jobs += 1
    try:
        while True:
            is_news = await news.wait(max(_TRACE_EVERY_SECONDS, runtime.running_jobs / _TRACES_PER_SECOND))
            if thinking.done() or not await _still_wanted(runtime, job):
                break
            if is_news:
                await send_parts(runtime, job.fan_pk)
    finally:
        runtime.running_jobs -= 1
        typing.cancel()
        thinking.cancel()
        await asyncio.wait([thinking, typing])
    return None if thinking.cancelled() else thinking.result()


def _start(fan_pk: int, tx: Transaction) -> _Job | None:
    chat = tx.chat_by_pk(fan_pk)
    if chat is None:
        return None
    if chat.fan.send_at is not None:
        tx.topics.add(f"work:{fan_pk}")
    step, situation = advance(chat)
    if situation.running_pk is not None:
        _replace_interrupted(chat, chat.session.get_one(JobRow, situation.running_pk))
        step, situation = advance(chat)
    if not isinstance(step, Run):
        return None
    chat.reschedule = False
    chat.recheck_later("reply")

    request = Request(may_leave_on_read=not chat.fan.just_resumed)
    row = JobRow(fan_pk=fan_pk, trigger=step.trigger, created_at=chat.now)
    if step.trigger == "manual":
        row = chat.session.get_one(JobRow, situation.request_pk)
        request = Request("manual", row.forced_intent, row.instruction, may_leave_on_read=False)
        reopen_unfinished(chat)
    elif step.follow_up:
        follow_up = chat.session.get_one(FollowUpRow, step.follow_up.id)
        row.instruction = follow_up.instruction
        request = Request("follow_up", None, follow_up.instruction, follow_up.thinking, may_leave_on_read=False)
    row.status = "running"
    chat.session.add(row)

    # A follow-up is not an answer: messages that wait out a suspension go on waiting for their own job.
    waiting = () if step.follow_up else waiting_messages(chat.session, fan_pk)
    local_only = why_builtin(chat)
    creator = chat.creator.effective.on_builtin() if local_only else chat.creator.effective
    snapshot = take_snapshot(chat, creator, waiting, request)
    covered = Covered(frozenset(message.pk for message in waiting), step.follow_up)
    return _Job(row.pk, fan_pk, chat.creator, snapshot, covered, chat.channel, chat.recipient, chat.mode, local_only)


def _replace_interrupted(chat: Chat, job: JobRow) -> None:
    """A conversation runs one job at a time, so one found running has lost its process."""
    supersede(chat, job, Phrase("The server stopped during this job, so it was started again."))
    if job.trigger == "manual":
        request = {"forced_intent": job.forced_intent, "instruction": job.instruction}
        chat.session.add(JobRow(fan_pk=job.fan_pk, trigger="manual", status="waiting", created_at=chat.now, **request))


async def _show_typing(job: _Job) -> None:
    while job.snapshot.creator.autoreply.typing and job.mode in ("auto", "assisted"):
        await courtesy(job.channel.show_typing(job.to, "text"))
        await asyncio.sleep(_TYPING_EVERY_SECONDS)


async def _think(runtime: Runtime, job: _Job) -> Decision:
    search, contact_time = partial(_search, runtime, job), partial(runtime.read, partial(_contact_time, job.fan_pk))
    surroundings = Surroundings(search, runtime.clock, job.hear, job.creator.id, contact_time)
    if job.why_builtin:
        job.hear(Step(-1, "models", runtime.clock.now(), "done", job.why_builtin))
    try:
        decision = await decide(job.snapshot, surroundings)
        reply = decision.outcome
        # A draft is recorded when it is approved, since it may be edited first.
        if isinstance(reply, Reply) and reply.kind == "voice" and job.mode != "draft" and not reply.hold:
            return replace(decision, outcome=await _speak(runtime, job, reply))
    except Exception as error:
        log.exception("Job %s failed in an unforeseen way", job.pk)
        return Decision(
            Failure(UNEXPECTED, Phrase("The job failed unexpectedly ({cause}).", cause=type(error).__name__))
        )
    return decision


async def _search(runtime: Runtime, job: _Job, query: str, limit: int, shown: Set[str]) -> Sequence[Hit]:
    """A conversation that the prompt shows whole has no past to search."""
    is_all_shown = job.snapshot.unanswered and all(message.id in shown for message in job.snapshot.messages)
    return await runtime.memory.search(job.creator, None if is_all_shown else job.fan_pk, query, limit, shown)


def _contact_time(fan_pk: int, tx: Transaction) -> time | None:
    chat = tx.chat_by_pk(fan_pk)
    return tx.runtime.habits.contact_time(tx.session, chat.creator, chat.fan, tx.now) if chat else None


async def _speak(runtime: Runtime, job: _Job, reply: Reply) -> Reply:
    step, started = Step(max(job.steps, default=0) + 1, "speech", runtime.clock.now()), monotonic()
    job.hear(step)
    recorded = await record_voice(runtime, job.fan_pk, job.to, " ".join(reply.messages))
    step.duration_ms = round((monotonic() - started) * 1000)
    if isinstance(recorded, Phrase):
        step.status, step.summary = "failed", Phrase("The script goes as text. {reason}", reason=recorded)
        return replace(reply, kind="text")
    step.status, step.summary, job.voice_file = "done", Phrase("Voice note recorded."), recorded
    return reply


async def _still_wanted(runtime: Runtime, job: _Job) -> bool:
    """Also saves the trace so far, for whoever is watching it."""
    running = (JobRow.pk == job.pk, JobRow.status == "running")
    if not job.trace_changed:
        return await runtime.read(lambda tx: tx.session.scalar(select(JobRow.pk).where(*running))) is not None
    job.trace_changed = False
    save = update(JobRow).where(*running).values(trace=[step.to_json() for step in job.trace()]).returning(JobRow.pk)

    def run(tx: Transaction) -> bool:
        tx.topics.add(f"fan:{job.fan_pk}")
        return tx.session.connection().execute(save).first() is not None

    return await runtime.write(run)


def _finish(job: _Job, decision: Decision | None, tx: Transaction) -> tuple[bool, SendingStep]:
    """Act on the decision if the job is still wanted, and claim the first part. What it cost counts either way."""
    chat, trace = tx.chat_by_pk(job.fan_pk), job.trace()
    tokens = sum(step.input_tokens + step.output_tokens for step in trace)
    cost = sum(step.cost_usd or 0 for step in trace)
    row = find_row(tx.session, JobRow, job.pk) if chat else None
    wanted = False
    if chat and row:
        if decision and (wanted := row.status == "running"):
            act_on_decision(chat, row, decision, job.covered, job.voice_file)
        unfinished = (replace(step, status="discarded") if step.status == "running" else step for step in trace)
        row.trace, row.tokens, row.cost_usd = [step.to_json() for step in unfinished], tokens, cost
        chat.fan.reply_at = None  # Set anew at the commit, if more is to come.
    record_usage(tx, job.creator, tokens, cost)
    return wanted, claim_next_part(chat) if chat and chat.fan.send_at else None
