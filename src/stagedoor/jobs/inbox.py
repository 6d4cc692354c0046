"""Takes in a message: screens it, stores it and schedules its job, all before it is acknowledged."""

from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

from sqlalchemy import bindparam, exists, or_, select, update

from stagedoor.channels.base import Incoming
from stagedoor.domain.conversation import Language
from stagedoor.domain.fields import storable
from stagedoor.domain.limits import MAX_MESSAGE_CHARACTERS
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.states import may_supersede
from stagedoor.jobs.control import active_jobs, person_wrote, reopen_unfinished, supersede
from stagedoor.jobs.erasure import BY_THE_FAN, erase
from stagedoor.jobs.fan_commands import asks_to_be_forgotten, run_command
from stagedoor.jobs.records import add_message, settle
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.screening import act_on_screening, restore_flags
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.language.detect import detect_language
from stagedoor.language.embeddings import embed
from stagedoor.language.speech import SpeechUnavailable, transcribe
from stagedoor.memory.search import pack
from stagedoor.safety.notices import notice
from stagedoor.safety.screen import Screening, screen
from stagedoor.store.messages import waiting_messages
from stagedoor.store.tables import DraftRow, FollowUpRow, JobRow, MessageRow, OutboxRow

_ECHO_WITHIN = timedelta(minutes=2)

_FAN, _ID = bindparam("fan", type_=MessageRow.fan_pk.type), bindparam("id", type_=MessageRow.id.type)
_IS_KNOWN = or_(*(exists().where(table.fan_pk == _FAN, table.id == _ID) for table in (MessageRow, OutboxRow)))
_HAS_WORK = or_(
    exists().where(JobRow.fan_pk == _FAN, JobRow.status == "running"),
    exists().where(DraftRow.fan_pk == _FAN, DraftRow.status == "pending"),
    exists().where(FollowUpRow.fan_pk == _FAN),
)
_FIRST_LOOK = select(_IS_KNOWN, _HAS_WORK)
_OUTDATE_FOLLOW_UPS = update(FollowUpRow).where(FollowUpRow.fan_pk == _FAN).values(fan_wrote_since=True)


@dataclass(frozen=True)
class _Reading:
    vector: bytes | None = None
    screening: Screening | None = None
    language: Language | None = None


async def receive(runtime: Runtime, incoming: Incoming) -> bool:
    """Once this returns, the message is safe. False if it was a repeat or an echo."""
    if incoming.author == "fan" and asks_to_be_forgotten(incoming.text):
        await erase(runtime, incoming.creator_id, incoming.fan_id, by=BY_THE_FAN, missing_ok=True)
        return True
    text = await _transcript(incoming) if incoming.audio else incoming.text
    incoming = replace(incoming, text=storable(text)[:MAX_MESSAGE_CHARACTERS])
    return await runtime.write(partial(_store, incoming, await _read(incoming)))


async def _transcript(incoming: Incoming) -> str:
    try:
        transcript = await transcribe(incoming.audio or b"", incoming.language)
    except SpeechUnavailable:
        transcript = ""
    return f"{transcript}\n{incoming.text}".strip()


async def _read(incoming: Incoming) -> _Reading:
    if not incoming.text.strip():
        return _Reading()
    [vector] = await embed([incoming.text])
    if incoming.author != "fan":
        return _Reading(pack(vector))
    return _Reading(pack(vector), await screen(incoming.text), detect_language(incoming.text))


def _store(incoming: Incoming, reading: _Reading, tx: Transaction) -> bool:
    chat = tx.chat_or_new(incoming.creator_id, incoming.fan_id, hosted_models_allowed=not incoming.needs_consent)
    is_known, has_work = tx.session.connection().execute(_FIRST_LOOK, {"fan": chat.fan.pk, "id": incoming.id}).one()
    if is_known or _is_echo(chat, incoming):
        chat.reschedule = False
        return False
    _update_fan(chat, incoming, reading)
    message = MessageRow(
        id=incoming.id,
        author=incoming.author,
        kind=incoming.kind,
        text=incoming.text,
        vector=reading.vector,
        sent_at=min(incoming.sent_at or chat.now, chat.now),
    )
    if incoming.author == "creator":
        add_message(chat, message)
        person_wrote(chat, None)
        return True

    message.fate, message.waiting_since = "waiting", chat.now
    add_message(chat, message)
    chat.fan.follow_ups_unanswered = 0
    act_on_screening(chat, message, reading.screening)
    restore_flags(chat)
    if message.fate == "waiting" and "opt_out" not in chat.flags and run_command(chat, message.text):
        settle([message], "answered")
    if message.fate == "waiting" and (has_work or chat.fan.catch_up_job_pk is not None):
        _outdate_work(chat)
    elif has_work and reading.screening and "bot_question" in reading.screening.flags:
        # The notice has answered it, but the reply being written was not checked against it, and may open with "Yes".
        _start_over(chat)
    # Where the commit would set the same timer, setting it now spares a second write of the row.
    chat.recheck_later("reply")
    return True


def _is_echo(chat: Chat, incoming: Incoming) -> bool:
    """Some channels report our own sends as the creator's, under a new id. That is no takeover."""
    if incoming.author != "creator" or not incoming.text:
        return False
    text = incoming.text.removeprefix(notice("voice_label", chat.document, chat.language) + "\n")
    sent = select(MessageRow.pk).where(
        MessageRow.fan_pk == chat.fan.pk,
        MessageRow.sent_at > chat.now - _ECHO_WITHIN,
        MessageRow.author.in_(("ai", "notice", "operator")),
        MessageRow.text == text,
    )
    on_its_way = select(OutboxRow.pk).where(
        OutboxRow.fan_pk == chat.fan.pk,
        OutboxRow.attempts > 0,
        OutboxRow.text == text,
        # The creator may well send by hand what we could not.
        OutboxRow.status != "failed",
        (OutboxRow.status != "unknown") | (OutboxRow.due_at > chat.now - _ECHO_WITHIN),
    )
    return bool(chat.session.scalar(select(sent.exists() | on_its_way.exists())))


def _update_fan(chat: Chat, incoming: Incoming, reading: _Reading) -> None:
    fan = chat.fan
    fan.channel, fan.address = incoming.channel, fan.address | dict(incoming.address)
    fan.name = fan.name or incoming.name
    fan.timezone = fan.timezone or incoming.timezone
    fan.language = reading.language or fan.language or incoming.language


def _outdate_work(chat: Chat) -> None:
    """What was being prepared no longer covers all that the fan has said."""
    _start_over(chat)
    reopen_unfinished(chat)
    chat.session.connection().execute(_OUTDATE_FOLLOW_UPS, {"fan": chat.fan.pk})


def _start_over(chat: Chat) -> None:
    for job in active_jobs(chat):
        # An operator's request stands: it holds an instruction that the next job would not have.
        if job.status == "running" and job.trigger != "manual":
            waiting = waiting_messages(chat.session, chat.fan.pk)
            if may_supersede(min((m.waiting_since for m in waiting if m.waiting_since), default=None), chat.now):
                supersede(chat, job, Phrase("The fan wrote again, so a new job covers everything."))
