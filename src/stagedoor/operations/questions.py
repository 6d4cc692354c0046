"""The questions that most often found no answer."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from itertools import groupby

from pydantic import BaseModel
from sqlalchemy import and_, or_, select

from stagedoor.domain.conversation import STOPPING_FLAGS, Message
from stagedoor.domain.errors import NotFound, Refused
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.codes import INTENT_UNCLEAR
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.language.embeddings import embed
from stagedoor.operations.corrections import LONGEST_EXAMPLE, Kept, add_saved_reply, settle_questions
from stagedoor.operations.fan_details import FanDetails
from stagedoor.operations.grouping import gist, group_by_meaning
from stagedoor.operations.lookups import key_of
from stagedoor.store.tables import FanRow, JobRow, MessageRow
from stagedoor.store.tables.learning import SettledQuestionRow

_MESSAGES_READ = 1_000
_WORDINGS_SHOWN = 5
_WORDINGS_KEPT = 10


class Question(BaseModel):
    id: str
    text: str
    """The most typical wording."""
    examples: list[str]
    count: int
    fans: int
    last_at: datetime


@dataclass(frozen=True)
class _Asked:
    """One job's messages, and the one among them that asks."""

    fan_pk: int
    keys: list[int]
    message: Message


async def unanswered_questions(runtime: Runtime, creator_id: str, limit: int = 20) -> list[Question]:
    """The most frequent first."""
    questions = map(_question, await _groups(runtime, creator_id))
    return sorted(questions, key=lambda question: (question.count, question.fans, question.last_at), reverse=True)[
        :limit
    ]


async def answer_question(runtime: Runtime, creator_id: str, question_id: str, say: str, by: str) -> Kept:
    """Save a reply for next time. Nothing is sent to those who asked."""
    group = await _group(runtime, creator_id, question_id)
    wordings = await runtime.read(partial(_general_wordings, group))
    if not wordings:
        raise Refused(Phrase("Without this fan's details, nothing is left to keep."))
    kept = await add_saved_reply(runtime, creator_id, wordings, say, by)
    await runtime.write(partial(settle_questions, [key for asked in group for key in asked.keys]))
    return kept


async def dismiss_question(runtime: Runtime, creator_id: str, question_id: str, by: str) -> None:
    """It comes back if a fan asks it again."""
    group = await _group(runtime, creator_id, question_id)

    def run(tx: Transaction) -> None:
        settle_questions([key for asked in group for key in asked.keys], tx)
        tx.audit(by, "dismiss_question", creator_id)

    await runtime.write(run)


async def _group(runtime: Runtime, creator_id: str, question_id: str) -> list[_Asked]:
    for group in await _groups(runtime, creator_id):
        if any(key_of(question_id) in asked.keys for asked in group):
            return group
    raise NotFound(Phrase("This question is no longer on the list."))


async def _groups(runtime: Runtime, creator_id: str) -> list[list[_Asked]]:
    asked = await runtime.read(partial(_unanswered, creator_id))
    gists = await asyncio.to_thread(lambda: [gist(each.message.text) for each in asked])
    groups = await asyncio.to_thread(group_by_meaning, gists, await embed(gists))
    return [[asked[index] for index in group] for group in groups]


def _unanswered(creator_id: str, tx: Transaction) -> list[_Asked]:
    """Oldest first, so that a new message joins a group and does not reshuffle the others."""
    creator = tx.creator(creator_id)
    query = (
        select(MessageRow, FanRow.flags)
        .select_from(JobRow)
        .join(FanRow, FanRow.pk == JobRow.fan_pk)
        .join(MessageRow, and_(MessageRow.fan_pk == JobRow.fan_pk, MessageRow.job_pk == JobRow.pk))
        .where(
            FanRow.creator_pk == creator.pk,
            or_(JobRow.outcome == "no_answer", JobRow.error_code == INTENT_UNCLEAR),
            MessageRow.author == "fan",
            MessageRow.pk.not_in(select(SettledQuestionRow.message_pk)),
        )
        .order_by(JobRow.pk.desc(), MessageRow.pk.desc())
        .limit(_MESSAGES_READ)
    )
    rows = [row for row, flags in tx.session.execute(query) if STOPPING_FLAGS.isdisjoint(flags)]
    has_a_reply = {example.casefold() for reply in creator.document.saved_replies for example in reply.when}
    asked = []
    for _, of_one_job in groupby(reversed(rows), lambda row: row.job_pk):
        burst = list(of_one_job)
        main = max(burst, key=lambda row: ("?" in row.text, len(row.text)))
        if any(map(str.isalnum, main.text)) and main.text.strip().casefold() not in has_a_reply:
            asked.append(_Asked(main.fan_pk, [row.pk for row in burst], main.as_message()))
    return asked


def _question(group: Sequence[_Asked]) -> Question:
    wordings = list(dict.fromkeys(asked.message.text.strip()[-LONGEST_EXAMPLE:] for asked in group))
    return Question(
        id=str(min(asked.keys[0] for asked in group)),
        text=wordings[0],
        examples=wordings[:_WORDINGS_SHOWN],
        count=len(group),
        fans=len({asked.fan_pk for asked in group}),
        last_at=max(asked.message.sent_at for asked in group),
    )


def _general_wordings(group: Sequence[_Asked], tx: Transaction) -> list[str]:
    wordings: dict[str, str] = {}
    for asked in group:
        if len(wordings) < _WORDINGS_KEPT and (chat := tx.chat_by_pk(asked.fan_pk)):
            details = FanDetails.of_chat(chat, [asked.message])
            if wording := details.question_without(asked.message.text, asked.message)[-LONGEST_EXAMPLE:]:
                wordings.setdefault(wording.casefold(), wording)
    return list(wordings.values())
