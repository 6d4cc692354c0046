"""Moves a conversation between the AI and people, and drops the work that this outdates."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import bindparam, select

from stagedoor.domain.conversation import LIFTED_BY_A_PERSON, Flag
from stagedoor.domain.hours import local_stamp
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.attention import alert_about_fan, ask_attention, clear_attention
from stagedoor.jobs.outgoing import cancel_parts, forget_noticed, mark_noticed, queue_notice, withdraw_notices
from stagedoor.jobs.records import add_note, reopen, settle_waiting
from stagedoor.jobs.transaction import Chat
from stagedoor.store.tables import DraftRow, FollowUpRow, JobRow

_ACTIVE_JOBS = select(JobRow).where(JobRow.fan_pk == bindparam("fan"), JobRow.status.in_(("waiting", "running")))
_PENDING_DRAFTS = (
    select(DraftRow).where(DraftRow.fan_pk == bindparam("fan"), DraftRow.status == "pending").order_by(DraftRow.pk)
)


def active_jobs(chat: Chat) -> list[JobRow]:
    return list(chat.session.scalars(_ACTIVE_JOBS, {"fan": chat.fan.pk}))


def pending_drafts(chat: Chat) -> list[DraftRow]:
    return list(chat.session.scalars(_PENDING_DRAFTS, {"fan": chat.fan.pk}))


def supersede(chat: Chat, job: JobRow, reason: Phrase) -> None:
    """A job commits only while its row says `running`, so this holds wherever it runs."""
    job.status, job.reason, job.ended_at = "superseded", reason, chat.now
    chat.tx.topics.add(f"work:{chat.fan.pk}")


def reopen_unfinished(chat: Chat) -> None:
    """Put back in line the messages behind a draft or an outage, so that one new reply covers them all."""
    for draft in pending_drafts(chat):
        draft.status = "replaced"
        reopen(chat, draft.job_pk)
        if chat.fan.attention == draft.reason:
            chat.fan.attention = None
    if chat.fan.catch_up_job_pk is not None:
        job = chat.session.get(JobRow, chat.fan.catch_up_job_pk)
        reopen(chat, chat.fan.catch_up_job_pk)
        chat.fan.catch_up_job_pk = None
        if job and chat.fan.attention == job.reason:
            chat.fan.attention = None


def drop_work(chat: Chat, reason: Phrase) -> None:
    """Nothing that the AI had under way reaches the fan. The messages that it was for wait again."""
    for job in active_jobs(chat):
        supersede(chat, job, reason)
    reopen_unfinished(chat)
    cancel_parts(chat, ("reply", "disclosure"))


def stop_everything(chat: Chat, reason: Phrase) -> None:
    drop_work(chat, reason)
    drop_follow_ups(chat, ("suspension", "rule", "operator"), reason)
    chat.fan.paused_until = None


def drop_follow_ups(chat: Chat, origins: Collection[str], reason: Phrase) -> None:
    query = select(FollowUpRow).where(FollowUpRow.fan_pk == chat.fan.pk, FollowUpRow.origin.in_(origins))
    for follow_up in chat.session.scalars(query).all():
        drop_follow_up(chat, follow_up, reason)


def drop_follow_up(chat: Chat, follow_up: FollowUpRow, reason: Phrase) -> None:
    chat.session.delete(follow_up)
    add_note(chat, Phrase("Follow-up dropped. {reason}", reason=reason))


def move_follow_up(chat: Chat, follow_up: FollowUpRow, to: datetime, reason: Phrase) -> None:
    follow_up.at = to
    add_note(chat, Phrase("Follow-up moved to {time}. {reason}", time=local_stamp(to, chat.zone), reason=reason))


def take_over(chat: Chat, by: str | None) -> None:
    """`by` is the operator who holds the chat; None when the creator wrote from their own phone."""
    fan = chat.fan
    drop_work(chat, Phrase("A person has taken the chat over."))
    if fan.takeover != "taken_over":
        add_note(chat, Phrase("{name} took the chat over.", name=by or chat.document.name))
    fan.takeover, fan.takeover_by = "taken_over", by
    fan.takeover_until = chat.now + timedelta(minutes=chat.document.autoreply.takeover_minutes)


def person_wrote(chat: Chat, by: str | None) -> None:
    take_over(chat, by)
    settle_waiting(chat, "answered")
    withdraw_notices(chat, "minor_unread", "crisis_unread", "team_will_answer", "wants_human")
    drop_follow_ups(chat, ("suspension", "rule"), Phrase("A person has written since."))
    chat.fan.paused_until = None
    clear_attention(chat)
    if chat.flags & LIFTED_BY_A_PERSON:
        chat.fan.attention = Phrase("A flag still stops the AI. Lift it when it no longer applies.")


def hand_over(chat: Chat, reason: Phrase) -> None:
    """Hold the AI back until a person comes."""
    fan = chat.fan
    drop_work(chat, reason)
    settle_waiting(chat, "flagged", reason)
    if fan.takeover != "handed_over":
        add_note(chat, Phrase("Handed over to the team. {reason}", reason=reason))
    fan.takeover, fan.takeover_until = "handed_over", None
    ask_attention(chat, reason, alert=False)
    alert_about_fan(chat, "handover", Phrase("A conversation waits for a person."))


def end_takeover(chat: Chat, note: Phrase) -> None:
    fan = chat.fan
    fan.takeover = fan.takeover_until = fan.takeover_by = None
    lower_flag(chat, "wants_human")
    withdraw_notices(chat, "wants_human")
    if withdraw_notices(chat, "bot_question_taken_over"):
        queue_notice(chat, "bot_question")
    add_note(chat, note)


def lower_flag(chat: Chat, flag: Flag) -> None:
    """Also forgets when the flag's notices went, so that none is held back should it be raised again."""
    if flag in chat.fan.flags:
        chat.fan.flags = {name: at for name, at in chat.fan.flags.items() if name != flag}
        forget_noticed(chat, flag)
        mark_noticed(chat, f"lifted:{flag}")
