"""Style rules and saved replies drawn from the creator's own past. None takes effect until a person approves it."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import delete, select, update

from stagedoor.domain.conversation import Language
from stagedoor.domain.errors import NotFound
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.language.translations import translate
from stagedoor.operations.corrections import add_saved_reply
from stagedoor.operations.creators import get_creator, update_creator
from stagedoor.operations.lookups import key_of
from stagedoor.operations.proposals.past import read_past
from stagedoor.operations.proposals.replies import recurring_replies
from stagedoor.operations.proposals.style import style_rules
from stagedoor.store.tables.learning import ProposalRow


class Proposal(BaseModel):
    id: str
    kind: Literal["style", "saved_reply"]
    text: str
    """The rule, or the reply."""
    when: list[str]
    evidence: str


async def propose(runtime: Runtime, creator_id: str) -> int:
    """Draw proposals again from all of the creator's chats, on the local models only, and give how many wait."""
    creator = await get_creator(runtime, creator_id)
    chats = await read_past(runtime, creator)
    rows = [
        ProposalRow(kind="style", text=translate(rule, creator.document.language), examples=[], evidence=evidence)
        for rule, evidence in await asyncio.to_thread(style_rules, chats)
    ]
    for reply, fans in await recurring_replies(chats, creator.document):
        evidence = Phrase("Given to {count} different fans.", count=fans)
        rows.append(ProposalRow(kind="saved_reply", text=reply.say, examples=reply.when, evidence=evidence))
    return await runtime.write(partial(_replace_pending, creator_id, rows))


async def list_proposals(runtime: Runtime, creator_id: str, language: Language = "en") -> list[Proposal]:
    def run(tx: Transaction) -> list[Proposal]:
        return [
            Proposal(
                id=str(row.pk),
                kind=row.kind,
                text=row.text,
                when=row.examples,
                evidence=translate(row.evidence, language),
            )
            for row in _pending(tx, creator_id)
        ]

    return await runtime.read(run)


async def approve_proposal(
    runtime: Runtime, creator_id: str, proposal_id: str, by: str, text: str | None = None
) -> None:
    """`text` is the rule or the reply as the person edited it."""
    proposal = await runtime.read(partial(_find, creator_id, proposal_id))
    approved = (proposal.text if text is None else text).strip()

    def add_rule(document: dict[str, Any]) -> None:
        if approved not in document["persona"]["style"]:
            document["persona"]["style"].append(approved)

    if proposal.kind == "style":
        await update_creator(runtime, creator_id, add_rule, by)
    else:
        await add_saved_reply(runtime, creator_id, proposal.examples, approved, by)
    await runtime.write(partial(_close, creator_id, proposal.pk, "approved", by))


async def dismiss_proposal(runtime: Runtime, creator_id: str, proposal_id: str, by: str) -> None:
    proposal = await runtime.read(partial(_find, creator_id, proposal_id))
    await runtime.write(partial(_close, creator_id, proposal.pk, "dismissed", by))


def _pending(tx: Transaction, creator_id: str) -> Sequence[ProposalRow]:
    waiting = select(ProposalRow).where(
        ProposalRow.creator_pk == tx.creator(creator_id).pk, ProposalRow.status == "pending"
    )
    return tx.session.scalars(waiting.order_by(ProposalRow.pk)).all()


def _find(creator_id: str, proposal_id: str, tx: Transaction) -> ProposalRow:
    for proposal in _pending(tx, creator_id):
        if proposal.pk == key_of(proposal_id):
            return proposal
    raise NotFound(Phrase("This proposal is no longer on the list."))


def _close(creator_id: str, proposal_pk: int, status: str, by: str, tx: Transaction) -> None:
    tx.session.execute(update(ProposalRow).where(ProposalRow.pk == proposal_pk).values(status=status, examples=[]))
    tx.audit(by, f"proposal_{status}", creator_id)


def _replace_pending(creator_id: str, rows: Sequence[ProposalRow], tx: Transaction) -> int:
    creator = tx.creator(creator_id)
    own = ProposalRow.creator_pk == creator.pk
    tx.session.execute(delete(ProposalRow).where(own, ProposalRow.status == "pending"))
    seen = {
        *tx.session.scalars(select(ProposalRow.text).where(own)),
        *creator.document.persona.style,
        *(reply.say for reply in creator.document.saved_replies),
    }
    new = [row for row in rows if row.text not in seen]
    for row in new:
        row.creator_pk = creator.pk
    tx.session.add_all(new)
    return len(new)
