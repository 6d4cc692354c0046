"""A message that its author changed or deleted after it was stored."""

from collections.abc import Collection, Sequence

from sqlalchemy import select

from stagedoor.domain.fields import storable
from stagedoor.domain.limits import MAX_MESSAGE_CHARACTERS
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.control import active_jobs, pending_drafts, reopen_unfinished, supersede
from stagedoor.jobs.fact_book import read_again
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.screening import act_on_screening
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.language.embeddings import embed
from stagedoor.memory.search import pack
from stagedoor.safety.screen import screen
from stagedoor.store.messages import find_message
from stagedoor.store.tables import MessageRow


async def edit_message(runtime: Runtime, creator_id: str, fan_id: str, message_id: str, text: str) -> None:
    """The new text is screened like any other. A message that has had its answer gets no second one."""

    def find(tx: Transaction) -> tuple[Chat, MessageRow] | None:
        chat = tx.find_chat(creator_id, fan_id)
        message = find_message(tx.session, chat.fan.pk, message_id) if chat else None
        return (chat, message) if chat and message else None

    if (found := await runtime.read(find)) is None:
        return
    before = found[1]
    if before.kind == "voice" and before.author == "fan":
        # Only the caption can change, and it follows the transcript.
        text = "\n".join([before.text.partition("\n")[0], text]).strip()
    text = storable(text)[:MAX_MESSAGE_CHARACTERS]
    if text == before.text:
        return
    vector = pack((await embed([text]))[0]) if text.strip() else None
    screening = await screen(text) if vector and before.author == "fan" else None

    def change(tx: Transaction) -> None:
        if found := find(tx):
            chat, message = found
            message.text, message.vector = text, vector
            read_again(chat, message.pk)
            _outdate(chat, [message], Phrase("A message was edited, so a new job covers it."))
            if screening:
                act_on_screening(chat, message, screening)

    await runtime.write(change)
    runtime.needs_scrub = True


async def delete_messages(runtime: Runtime, creator_id: str, fan_id: str, message_ids: Collection[str]) -> None:
    """They leave the history and the search. The flags that they raised stay."""

    def change(tx: Transaction) -> None:
        if (chat := tx.find_chat(creator_id, fan_id)) is None:
            return
        query = select(MessageRow).where(MessageRow.fan_pk == chat.fan.pk, MessageRow.id.in_(message_ids))
        if messages := tx.session.scalars(query).all():
            _outdate(chat, messages, Phrase("A message was deleted, so the work on it was dropped."))
            chat.fan.message_count -= sum(message.author == "fan" for message in messages)
            for message in messages:
                tx.session.delete(message)

    await runtime.write(change)
    runtime.needs_scrub = True


def _outdate(chat: Chat, messages: Sequence[MessageRow], reason: Phrase) -> None:
    """Drop the replies to these messages that have not gone yet."""
    chat.fan.memory_version += 1
    if any(message.fate == "waiting" for message in messages):
        for job in active_jobs(chat):
            if job.status == "running" and job.trigger == "message":
                supersede(chat, job, reason)
    if {draft.job_pk for draft in pending_drafts(chat)} & {message.job_pk for message in messages}:
        reopen_unfinished(chat)
        chat.tx.topics.add("drafts")
