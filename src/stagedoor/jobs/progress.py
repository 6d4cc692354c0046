"""Asks `domain.states` what happens next in a conversation, and does whatever needs no model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from sqlalchemy import bindparam, func, select

from stagedoor.domain import states
from stagedoor.domain.conversation import LIFTED_BY_A_PERSON
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.states import ConversationState, FollowUp, Run, Wait
from stagedoor.jobs.attention import ask_attention
from stagedoor.jobs.control import drop_follow_up, end_takeover, move_follow_up
from stagedoor.jobs.records import settle_waiting
from stagedoor.jobs.transaction import Chat
from stagedoor.store.tables import FollowUpRow, JobRow, MessageRow

_FAN = bindparam("fan", type_=JobRow.fan_pk.type)
_FOLLOW_UPS = select(FollowUpRow).where(FollowUpRow.fan_pk == _FAN).order_by(FollowUpRow.at, FollowUpRow.pk)
_FIRST_JOB = select(func.min(JobRow.pk)).where(JobRow.fan_pk == _FAN)
_OVERVIEW = select(
    func.min(MessageRow.waiting_since),
    func.max(MessageRow.waiting_since),
    _FIRST_JOB.where(JobRow.status == "waiting").scalar_subquery(),
    _FIRST_JOB.where(JobRow.status == "running").scalar_subquery(),
    select(FollowUpRow.pk).where(FollowUpRow.fan_pk == _FAN).exists(),
).where(MessageRow.fan_pk == _FAN, MessageRow.fate == "waiting")


@dataclass(frozen=True)
class Situation:
    state: ConversationState
    request_pk: int | None
    """The manual request that has waited longest."""
    running_pk: int | None


def situation(chat: Chat) -> Situation:
    fan = chat.fan
    chat.session.flush()
    overview = chat.session.connection().execute(_OVERVIEW, {"fan": fan.pk}).one()
    oldest, newest, request_pk, running_pk, has_follow_ups = overview
    window = chat.channel.reply_window(fan.address)
    state = ConversationState(
        settings=chat.document.autoreply,
        timezone=chat.zone,
        stopped=chat.stopped,
        flags=chat.flags,
        off=chat.mode == "off",
        takeover=fan.takeover,
        takeover_until=fan.takeover_until,
        paused_until=fan.paused_until,
        oldest_waiting=oldest,
        newest_waiting=newest,
        has_request=request_pk is not None,
        follow_ups=[
            FollowUp(row.pk, row.at, row.origin, row.named_time, row.fan_wrote_since)
            for row in (pending_follow_ups(chat) if has_follow_ups else ())
        ],
        follow_ups_unanswered=fan.follow_ups_unanswered,
        # A fan who has never written has never opened the window.
        window_closes=(fan.last_wrote_at + window if fan.last_wrote_at else fan.created_at) if window else None,
    )
    return Situation(state, request_pk, running_pk)


def pending_follow_ups(chat: Chat) -> Sequence[FollowUpRow]:
    return chat.session.scalars(_FOLLOW_UPS, {"fan": chat.fan.pk}).all()


def advance(chat: Chat) -> tuple[Wait | Run, Situation]:
    """Do every chore that is due, and give what comes after them."""
    while True:
        current = situation(chat)
        step = states.next_step(current.state, chat.now)
        if isinstance(step, Wait | Run):
            return step, current
        _do(chat, step, current)


def schedule(chat: Chat) -> None:
    """Enqueue the conversation's next job, or set its timer."""
    if not chat.reschedule:
        return
    step, current = advance(chat)
    if isinstance(step, Run) and current.running_pk is None:
        chat.wake("reply")
    elif isinstance(step, Run) or current.running_pk or _waits_for_the_switch(current.state):
        chat.recheck_later("reply")
    else:
        chat.fan.reply_at = step.until


def _waits_for_the_switch(state: ConversationState) -> bool:
    return state.stopped and bool(state.oldest_waiting or state.follow_ups or state.takeover or state.paused_until)


def _do(chat: Chat, chore: states.Chore, current: Situation) -> None:
    match chore:
        case states.EndTakeover():
            end_takeover(chat, Phrase("Nobody from the team has written for a while, so the AI answers again."))
        case states.EndSuspension():
            chat.fan.paused_until = None
            chat.fan.just_resumed = current.state.oldest_waiting is not None
        case states.SettleMessages(fate, reason):
            settle_waiting(chat, fate, reason)
            if fate == "flagged":
                ask_attention(chat, reason, alert=not chat.flags & LIFTED_BY_A_PERSON)
        case states.RefuseRequest(reason):
            job = chat.session.get_one(JobRow, current.request_pk)
            job.status, job.reason, job.ended_at = "superseded", reason, chat.now
        case states.MoveFollowUp(follow_up, to, reason):
            move_follow_up(chat, chat.session.get_one(FollowUpRow, follow_up.id), to, reason)
            if follow_up.origin == "suspension" and chat.fan.paused_until:
                chat.fan.paused_until = min(chat.fan.paused_until, to)
        case states.DropFollowUp(follow_up, reason, needs_attention):
            drop_follow_up(chat, chat.session.get_one(FollowUpRow, follow_up.id), reason)
            if needs_attention:
                ask_attention(chat, Phrase("A follow-up could not be sent. {reason}", reason=reason))
        case _:
            assert_never(chore)
