"""Corrections that stick: what a person wrote becomes a saved reply or a style example."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import dropwhile, takewhile
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import select, tuple_

from stagedoor.domain.conversation import PEOPLE, Message
from stagedoor.domain.creator import Creator, SavedReply
from stagedoor.domain.errors import NotFound, Refused
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.problems import parse
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.operations.creators import get_creator, update_creator
from stagedoor.operations.fan_details import FanDetails
from stagedoor.operations.lookups import own_row
from stagedoor.safety.guards import check_reply
from stagedoor.store.database import insert
from stagedoor.store.messages import find_message, latest_without_notices
from stagedoor.store.tables import DraftRow, MessageRow, OutboxRow
from stagedoor.store.tables.learning import SettledQuestionRow

Keep = Literal["saved_reply", "style_example"]

LONGEST_EXAMPLE = 500
MAX_STYLE_EXAMPLES = 50
"""Each one is in every writer's prompt."""
_LOOK_BACK = 50


class Kept(BaseModel):
    kept_as: Keep
    when: list[str]
    say: str
    added: bool
    """False if it was there already."""


@dataclass(frozen=True)
class _Correction:
    text: str
    asked: dict[int, Message]
    """The fan's messages that it answered, by key."""
    details: FanDetails


async def keep_draft(runtime: Runtime, creator_id: str, fan_id: str, draft_id: str, keep: Keep, by: str) -> Kept:
    def look(tx: Transaction) -> _Correction:
        chat = tx.chat(creator_id, fan_id)
        return _of_draft(chat, own_row(chat, DraftRow, draft_id))

    return await _keep(runtime, creator_id, await runtime.read(look), keep, by)


async def keep_message(runtime: Runtime, creator_id: str, fan_id: str, message_id: str, keep: Keep, by: str) -> Kept:
    """A message that a person wrote or approved, whether it has been delivered or not."""
    correction = await runtime.read(lambda tx: _of_message(tx.chat(creator_id, fan_id), message_id))
    return await _keep(runtime, creator_id, correction, keep, by)


async def add_saved_reply(runtime: Runtime, creator_id: str, when: Sequence[str], say: str, by: str) -> Kept:
    """These examples leave any other saved reply, which would otherwise go on answering them."""
    reply = parse(SavedReply, {"when": list(dict.fromkeys(when)), "say": say.strip()})
    if objection := await why_unsendable(reply, (await get_creator(runtime, creator_id)).document):
        raise Refused(Phrase("The assistant could not send this. {reason}", reason=objection))
    kept = Kept(kept_as="saved_reply", when=reply.when, say=reply.say, added=False)

    def change(document: dict[str, Any]) -> None:
        replies = document["saved_replies"]
        same = next((other for other in replies if other["say"] == reply.say), None)
        kept.added = same is None or bool(_without(reply.when, same["when"]))
        for other in replies:
            if other["say"] != reply.say:
                other["when"] = _without(other["when"], reply.when)
        if same:
            same["when"] += _without(reply.when, same["when"])
        else:
            replies.append(reply.model_dump(mode="json"))
        document["saved_replies"] = [other for other in replies if other["when"]]

    await update_creator(runtime, creator_id, change, by)
    return kept


async def why_unsendable(reply: SavedReply, creator: Creator) -> Phrase | None:
    """People may write what the assistant may not, such as "it's really me"."""
    return await check_reply([reply.say], creator.model_copy(update={"saved_replies": [*creator.saved_replies, reply]}))


def settle_questions(message_pks: Iterable[int], tx: Transaction) -> None:
    """Take these messages off the list of questions that found no answer."""
    remaining = select(MessageRow.pk).where(MessageRow.pk.in_(list(message_pks)))
    tx.session.execute(
        insert(tx.session, SettledQuestionRow).from_select(["message_pk"], remaining).on_conflict_do_nothing()
    )


async def _keep(runtime: Runtime, creator_id: str, correction: _Correction, keep: Keep, by: str) -> Kept:
    say = correction.details.answer_without(correction.text)
    if not say:
        raise Refused(Phrase("Without this fan's details, nothing is left to keep."))
    if keep == "style_example":
        return await _add_style_example(runtime, creator_id, say, by)
    texts = [message for message in correction.asked.values() if message.text.strip()]
    if not texts:
        raise Refused(Phrase("This answers no message of the fan's, so it can only be a style example."))
    # Of a burst, "hi" must not become a cue for the answer to the question that followed it.
    asked = [message for message in texts if "?" in message.text] or [max(texts, key=lambda m: len(m.text))]
    when = " ".join(filter(None, (correction.details.question_without(m.text, m) for m in asked)))
    if not when:
        raise Refused(Phrase("Without this fan's details, nothing is left to keep."))
    kept = await add_saved_reply(runtime, creator_id, [when[-LONGEST_EXAMPLE:]], say, by)
    await runtime.write(partial(settle_questions, correction.asked))
    return kept


async def _add_style_example(runtime: Runtime, creator_id: str, text: str, by: str) -> Kept:
    kept = Kept(kept_as="style_example", when=[], say=text, added=False)

    def change(document: dict[str, Any]) -> None:
        examples = document["persona"]["examples"]
        kept.added = text not in examples
        if kept.added and len(examples) >= MAX_STYLE_EXAMPLES:
            raise Refused(Phrase("The persona has {limit} style examples. Remove one first.", limit=len(examples)))
        if kept.added:
            examples.append(text)

    await update_creator(runtime, creator_id, change, by)
    return kept


def _without(examples: Sequence[str], others: Sequence[str]) -> list[str]:
    unwanted = {other.casefold() for other in others}
    return [example for example in examples if example.casefold() not in unwanted]


def _of_draft(chat: Chat, draft: DraftRow) -> _Correction:
    if draft.status not in ("approved", "edited"):
        raise Refused(Phrase("Only what a person wrote or approved can be kept."))
    asked = select(MessageRow).where(
        MessageRow.fan_pk == chat.fan.pk, MessageRow.job_pk == draft.job_pk, MessageRow.author == "fan"
    )
    text = "\n".join(draft.edited_messages or draft.messages)
    return _correction(chat, text, chat.session.scalars(asked.order_by(MessageRow.pk)).all())


def _of_message(chat: Chat, message_id: str) -> _Correction:
    unsent = select(OutboxRow).where(OutboxRow.fan_pk == chat.fan.pk, OutboxRow.id == message_id)
    message = find_message(chat.session, chat.fan.pk, message_id) or chat.session.scalar(unsent)
    if message is None:
        raise NotFound(Phrase("This conversation has nothing under the id “{id}”.", id=message_id))
    drafts = select(DraftRow).where(DraftRow.fan_pk == chat.fan.pk, DraftRow.job_pk == message.job_pk)
    if message.author == "ai" and (draft := chat.session.scalar(drafts)):
        return _of_draft(chat, draft)
    if message.author not in PEOPLE:
        raise Refused(Phrase("Only what a person wrote or approved can be kept."))
    earlier = select(MessageRow).where(MessageRow.fan_pk == chat.fan.pk, MessageRow.author.not_in(("notice", "system")))
    if isinstance(message, MessageRow):
        earlier = earlier.where(tuple_(MessageRow.sent_at, MessageRow.pk) < (message.sent_at, message.pk))
    newest_first = chat.session.scalars(
        earlier.order_by(MessageRow.sent_at.desc(), MessageRow.pk.desc()).limit(_LOOK_BACK)
    ).all()
    from_the_question = dropwhile(lambda row: row.author != "fan", newest_first)
    asked = list(takewhile(lambda row: row.author == "fan", from_the_question))
    return _correction(chat, message.text, asked[::-1])


def _correction(chat: Chat, text: str, asked: Sequence[MessageRow]) -> _Correction:
    around = [row.as_message() for row in (*latest_without_notices(chat.session, chat.fan.pk, _LOOK_BACK), *asked)]
    return _Correction(text, {row.pk: row.as_message() for row in asked}, FanDetails.of_chat(chat, around))
