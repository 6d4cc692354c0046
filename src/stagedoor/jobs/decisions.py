"""Acts on what the engine decided."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import assert_never

from stagedoor.domain.conversation import ENDS_THE_TURN, Flag, raised_by_model
from stagedoor.domain.decision import Decision, Failure, HandOver, LeaveOnRead, NoAnswer, Pause, Reply
from stagedoor.domain.hours import local_stamp
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.states import FollowUp
from stagedoor.jobs.attention import ask_attention
from stagedoor.jobs.control import drop_follow_ups, hand_over, pending_drafts
from stagedoor.jobs.outages import may_retry, note_outage, put_off, wait_for_model
from stagedoor.jobs.outgoing import forget_noticed, queue_media, queue_notice, queue_text
from stagedoor.jobs.progress import pending_follow_ups
from stagedoor.jobs.records import add_note, messages_of_job, resettle, settle
from stagedoor.jobs.sales import record_offer, why_not_now
from stagedoor.jobs.screening import raise_flags
from stagedoor.jobs.transaction import Chat
from stagedoor.store.messages import waiting_messages
from stagedoor.store.tables import DraftRow, FollowUpRow, JobRow, MessageRow

_TEAM_NOTICE_GAP = timedelta(hours=3)
_MEDIA_NOTICE_GAP = timedelta(minutes=1)
_RESUME_INSTRUCTION = "Pick the conversation up again, naturally and without reproach. It stopped for this reason: {}"


@dataclass(frozen=True)
class Covered:
    """What a job set out to deal with."""

    message_pks: frozenset[int]
    follow_up: FollowUp | None


def act_on_decision(chat: Chat, job: JobRow, decision: Decision, covered: Covered, voice_file: str | None) -> None:
    waiting = waiting_messages(chat.session, chat.fan.pk)
    messages = [message for message in waiting if message.pk in covered.message_pks]
    fan_wrote_since = len(waiting) > len(messages)
    follow_up = chat.session.get(FollowUpRow, covered.follow_up.id) if covered.follow_up else None
    _close(chat, job, decision, follow_up, messages)
    if _stopped_by_flags(chat, job, decision, messages):
        return
    _remember(chat, decision, fan_wrote_since=fan_wrote_since)
    match outcome := decision.outcome:
        case Reply():
            _reply(chat, job, outcome, messages, voice_file, fan_wrote_since=fan_wrote_since)
        case LeaveOnRead() | Pause():
            _suspend(chat, job, outcome, messages, fan_wrote_since=fan_wrote_since)
        case HandOver(reason):
            job.outcome, job.reason = "hand_over", reason
            hand_over(chat, reason)
        case NoAnswer(reason):
            _no_answer(chat, job, reason, messages)
        case Failure():
            _fail(chat, job, outcome, messages, follow_up)
        case _:
            assert_never(outcome)


def queue_reply(chat: Chat, job_pk: int, reply: Reply, voice_file: str | None, by: str | None = None) -> None:
    fields = {"job_pk": job_pk, "written_by": by}
    if voice_file:
        queue_media(chat, "reply", "ai", "voice", " ".join(reply.messages), voice_file=voice_file, **fields)
        return
    for text in reply.messages[:-1] if reply.item else reply.messages:
        queue_text(chat, "reply", "ai", text, **fields)
    if reply.item:
        offer = record_offer(chat, reply.item, unasked=reply.unasked_offer)
        queue_media(chat, "reply", "ai", reply.item.kind, reply.messages[-1], offer_id=offer.id, **fields)


def _close(
    chat: Chat, job: JobRow, decision: Decision, follow_up: FollowUpRow | None, messages: Sequence[MessageRow]
) -> None:
    job.status, job.ended_at = "succeeded", chat.now
    job.intent = asdict(decision.intent) if decision.intent else None
    if messages:
        chat.fan.just_resumed = False
        job.waited_seconds = (chat.now - min(message.waiting_since or chat.now for message in messages)).total_seconds()
    if follow_up and not isinstance(decision.outcome, Failure):
        _use_up(chat, follow_up)
    for agent, cause in decision.outages:
        note_outage(chat, agent, cause)


def _use_up(chat: Chat, follow_up: FollowUpRow) -> None:
    chat.session.delete(follow_up)
    chat.fan.follow_ups_unanswered += follow_up.origin != "operator"


def _stopped_by_flags(chat: Chat, job: JobRow, decision: Decision, messages: Sequence[MessageRow]) -> bool:
    """A hosted model may raise what the screen missed."""
    flags = {flag for flag in decision.flags if _is_news(chat, flag, messages)}
    raise_flags(chat, flags)
    if not flags & ENDS_THE_TURN:
        return False
    job.outcome = "hand_over"
    job.reason = raised_by_model(flags)
    return True


def _is_news(chat: Chat, flag: Flag, messages: Sequence[MessageRow]) -> bool:
    """A fan may ask again if this is a bot, or speak of money again, while the flag stands from the last time."""
    if flag not in chat.flags:
        return True
    if flag not in ("bot_question", "hardship") or not messages:
        return False
    return datetime.fromisoformat(chat.fan.flags[flag]) < min(message.sent_at for message in messages)


def _remember(chat: Chat, decision: Decision, *, fan_wrote_since: bool) -> None:
    fan = chat.fan
    if decision.plan is not None:
        fan.plan = decision.plan
    if decision.tags:
        fan.tags = list(dict.fromkeys([*fan.tags, *decision.tags]))
    for planned in decision.follow_ups:
        if not any(row.origin == "rule" and row.instruction == planned.instruction for row in pending_follow_ups(chat)):
            fields = {"origin": "rule", "named_time": False, "fan_wrote_since": fan_wrote_since}
            chat.session.add(FollowUpRow(fan_pk=fan.pk, **asdict(planned), **fields))


def _reply(
    chat: Chat,
    job: JobRow,
    reply: Reply,
    messages: Sequence[MessageRow],
    voice_file: str | None,
    *,
    fan_wrote_since: bool,
) -> None:
    objection = why_not_now(chat, reply.item, unasked=reply.unasked_offer) if reply.item else None
    reason = objection or _why_a_draft(chat, reply)
    if reason is None:
        job.outcome = "reply"
        settle(messages, "answered", job_pk=job.pk)
        queue_reply(chat, job.pk, reply, voice_file)
        return
    job.outcome, job.reason = "draft", reason
    if fan_wrote_since and job.trigger == "message":
        return  # The draft would be replaced at once. Its messages wait for the next job.
    settle(messages, "flagged", Phrase("A draft waits for approval."), job.pk)
    item_id = reply.item.id if reply.item else None
    content = {
        "kind": reply.kind,
        "messages": list(reply.messages),
        "item_id": item_id,
        "unasked_offer": reply.unasked_offer,
    }
    if job.trigger == "message":
        for earlier in pending_drafts(chat):
            earlier.status = "replaced"
            resettle(chat, earlier.job_pk, "left", Phrase("A newer draft replaced the one for this message."))
    chat.session.add(DraftRow(fan_pk=job.fan_pk, job_pk=job.pk, reason=reason, created_at=chat.now, **content))
    chat.tx.topics.add("drafts")
    if reply.needs_attention or objection:
        ask_attention(chat, reason)


def _why_a_draft(chat: Chat, reply: Reply) -> Phrase | None:
    # With AutoReply off only a manual request gets here, and the creator's own mode says how it goes out.
    mode = chat.mode if chat.mode != "off" else chat.document.mode
    if reply.hold:
        return reply.hold
    if mode == "draft":
        return Phrase("In draft mode, a person approves each reply.")
    if mode == "assisted" and reply.kind == "paid":
        return Phrase("In assisted mode, a person approves each offer.")
    return reply.doubt if mode == "assisted" else None


def _suspend(
    chat: Chat, job: JobRow, outcome: LeaveOnRead | Pause, messages: Sequence[MessageRow], *, fan_wrote_since: bool
) -> None:
    time = local_stamp(outcome.until, chat.zone)
    if isinstance(outcome, LeaveOnRead):
        job.outcome = "leave_on_read"
        job.reason = Phrase("Left on read until {time}. {reason}", time=time, reason=outcome.reason)
    else:
        job.outcome = "pause"
        job.reason = Phrase("Paused until {time}. {reason}", time=time, reason=outcome.reason)
    settle(messages, "left", job.reason, job.pk)
    drop_follow_ups(chat, ("suspension",), Phrase("A new pause replaces it."))
    add_note(chat, job.reason)
    chat.fan.paused_until = outcome.until
    follow_up = FollowUpRow(
        fan_pk=job.fan_pk,
        at=outcome.until,
        instruction=_RESUME_INSTRUCTION.format(outcome.reason),
        thinking=True,
        origin="suspension",
        named_time=isinstance(outcome, Pause) and outcome.named_by_fan,
        fan_wrote_since=fan_wrote_since,
    )
    chat.session.add(follow_up)


def _no_answer(chat: Chat, job: JobRow, reason: Phrase, messages: Sequence[MessageRow]) -> None:
    job.outcome, job.reason = "no_answer", reason
    if not messages and job.trigger == "follow_up":
        add_note(chat, Phrase("Follow-up dropped. {reason}", reason=reason))
    settle(messages, "flagged", reason, job.pk)
    if chat.fan.attention is None:
        forget_noticed(chat, "team_will_answer")
    ask_attention(chat, reason)
    if not messages or chat.mode not in ("auto", "assisted"):
        return
    if any(message.text.strip() for message in messages):
        queue_notice(chat, "team_will_answer", not_within=_TEAM_NOTICE_GAP)
    else:
        unheard = messages[-1].kind == "voice"
        queue_notice(chat, "voice_unheard" if unheard else "media_received", not_within=_MEDIA_NOTICE_GAP)


def _fail(
    chat: Chat, job: JobRow, failure: Failure, messages: Sequence[MessageRow], follow_up: FollowUpRow | None
) -> None:
    job.status, job.error_code, job.reason = "failed", failure.code, failure.message
    settle(messages, "flagged", failure.message, job.pk)
    outage = failure.outage if failure.outage and may_retry(chat) else None
    if outage and follow_up and not messages:
        put_off(chat, follow_up, failure.message)
        return
    if follow_up:
        _use_up(chat, follow_up)
    ask_attention(chat, failure.message, alert=outage is None)
    if outage and messages:
        wait_for_model(chat, job, outage, failure.message)
        _catch_up_later(chat, job)


def _catch_up_later(chat: Chat, job: JobRow) -> None:
    """A message that came during an earlier failed job got a job of its own. One reply will cover both."""
    if (earlier := chat.fan.catch_up_job_pk) is not None:
        settle((m for m in messages_of_job(chat, earlier) if m.author == "fan"), "flagged", job.reason, job.pk)
    chat.fan.catch_up_job_pk = job.pk
