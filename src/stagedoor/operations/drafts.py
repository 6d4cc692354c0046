"""Approving, editing and rejecting drafts."""

from collections.abc import Sequence
from dataclasses import replace

from stagedoor.domain.conversation import Language, last_fan_texts
from stagedoor.domain.decision import Reply
from stagedoor.domain.errors import InvalidInput, Refused
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.snapshot import THINKING_WINDOW
from stagedoor.jobs.attention import remove_mark
from stagedoor.jobs.control import pending_drafts
from stagedoor.jobs.decisions import queue_reply
from stagedoor.jobs.records import add_note, messages_of_job, resettle
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.sales import why_not_now
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.jobs.voice import record_voice
from stagedoor.operations.control import refuse_if_a_colleague_holds
from stagedoor.operations.lookups import own_row
from stagedoor.operations.requests import refuse_if_held
from stagedoor.operations.views import DraftView
from stagedoor.safety.guards import check_reply
from stagedoor.store.messages import latest_without_notices
from stagedoor.store.tables import DraftRow


async def list_drafts(runtime: Runtime, creator_id: str, fan_id: str, language: Language = "en") -> list[DraftView]:
    return await runtime.read(
        lambda tx: [DraftView.of(row, language) for row in pending_drafts(tx.chat(creator_id, fan_id))]
    )


async def approve_draft(
    runtime: Runtime, creator_id: str, fan_id: str, draft_id: str, by: str, edited: Sequence[str] | None = None
) -> None:
    """Edited or not, it goes as the AI's message: after the notice, and through the guards."""

    def look(tx: Transaction) -> tuple[Chat, Reply, list[str]]:
        chat = tx.chat(creator_id, fan_id)
        draft = _pending(chat, draft_id)
        return chat, _sendable(chat, draft, by), _asked(chat, draft)

    seen, reply, asked = await runtime.read(look)
    reply = replace(reply, messages=list(edited or reply.messages))
    if objection := await check_reply(reply.messages, seen.document, reply.item, answering=asked):
        remedy = Phrase("{reason} Edit the draft, or write to the fan yourself.", reason=objection)
        raise InvalidInput.at("messages", remedy)
    voice = (
        await record_voice(runtime, seen.fan.pk, seen.recipient, " ".join(reply.messages))
        if reply.kind == "voice"
        else None
    )

    def run(tx: Transaction) -> None:
        chat = tx.chat(creator_id, fan_id)
        draft = _pending(chat, draft_id)
        _sendable(chat, draft, by)
        changed = list(reply.messages) != draft.messages
        draft.status, draft.edited_messages = ("edited", list(reply.messages)) if changed else ("approved", None)
        if isinstance(voice, Phrase):
            add_note(chat, Phrase("The script goes as text. {reason}", reason=voice))
        resettle(chat, draft.job_pk, "answered")
        queue_reply(chat, draft.job_pk, reply, voice if isinstance(voice, str) else None, by)
        _close(chat, draft, by)

    await runtime.write(run)


async def reject_draft(runtime: Runtime, creator_id: str, fan_id: str, draft_id: str, by: str) -> None:
    def run(tx: Transaction) -> None:
        chat = tx.chat(creator_id, fan_id)
        draft = _pending(chat, draft_id)
        refuse_if_a_colleague_holds(chat, by)
        draft.status = "rejected"
        resettle(chat, draft.job_pk, "left", Phrase("{name} rejected the draft.", name=by))
        _close(chat, draft, by)

    await runtime.write(run)


def _pending(chat: Chat, draft_id: str) -> DraftRow:
    draft = own_row(chat, DraftRow, draft_id)
    if draft.status == "replaced":
        raise Refused(Phrase("This draft is out of date: the conversation has moved on."))
    if draft.status != "pending":
        raise Refused(Phrase("Someone has already dealt with this draft."))
    return draft


def _asked(chat: Chat, draft: DraftRow) -> list[str]:
    """What the fan may take the draft to answer: its own messages, and those that only a notice has answered."""
    latest = latest_without_notices(chat.session, chat.fan.pk, THINKING_WINDOW)
    own = [message.text for message in messages_of_job(chat, draft.job_pk) if message.author == "fan"]
    return list(dict.fromkeys(own + last_fan_texts([row.as_message() for row in latest])))


def _sendable(chat: Chat, draft: DraftRow, by: str) -> Reply:
    refuse_if_held(chat)
    refuse_if_a_colleague_holds(chat, by)
    item = chat.document.item(draft.item_id) if draft.item_id else None
    if draft.item_id and (item is None or item.kind != draft.kind):
        raise Refused(Phrase("“{item}” has changed in the catalogue, or its file is missing.", item=draft.item_id))
    if item and (objection := why_not_now(chat, item, unasked=draft.unasked_offer)):
        raise Refused(objection)
    return Reply(draft.messages, draft.kind, item, draft.unasked_offer)


def _close(chat: Chat, draft: DraftRow, by: str) -> None:
    if chat.fan.attention == draft.reason:
        remove_mark(chat)
    chat.audit(by, f"draft_{draft.status}")
    chat.tx.topics.add("drafts")
