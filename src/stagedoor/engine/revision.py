"""Write, check, and write again: the last stage of both engines, and the only way to a reply."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from stagedoor.domain.agents import AgentName
from stagedoor.domain.decision import Failure, Outcome, Reply
from stagedoor.domain.phrase import Phrase
from stagedoor.engine import codes
from stagedoor.engine.models.faults import ModelDeclined, ModelFault, UnusableOutput
from stagedoor.engine.turn import Turn
from stagedoor.engine.verdicts import Refusal, Unverified, Verdict, with_doubt
from stagedoor.safety.guards import check_reply, output
from stagedoor.safety.guards.text import Reply as Text

MAX_WRITINGS = 3


async def write_until_accepted(
    turn: Turn,
    writer: AgentName,
    write: Callable[[Refusal | None], Awaitable[Outcome]],
    validate: Callable[[Reply], Awaitable[Verdict]] | None = None,
) -> Outcome:
    refusal: Refusal | None = None
    draft: Reply | None = None
    is_builtin = turn.creator.agent(writer).is_builtin
    answering = turn.fan_texts if is_builtin else turn.texts_since_reply
    # `builtin` would only give the same words again.
    for _ in range(1 if is_builtin else MAX_WRITINGS):
        try:
            reply = await write(refusal)
        except ModelDeclined:
            raise
        except UnusableOutput as fault:
            refusal = Refusal("", fault.message)
            continue
        except ModelFault as fault:
            message = Phrase("No reply could be written. {fault}", fault=fault.message)
            return Failure(codes.WRITER_FAILED, message, outage=writer if fault.outage else None)
        if not isinstance(reply, Reply):
            return reply
        verdict = await _guard(turn, reply, answering) or (await validate(reply) if validate else None)
        if not isinstance(verdict, Refusal):
            return with_doubt(reply, verdict.reason if isinstance(verdict, Unverified) else None, turn.creator)
        refusal = verdict
        if is_builtin or _is_a_message(reply):
            hold = Phrase("The writing was refused: {reason}", reason=verdict.reason)
            draft = replace(reply, hold=hold, needs_attention=True)
    assert refusal is not None
    return draft or Failure(
        codes.NOTHING_USABLE,
        Phrase("The writer gave nothing usable. {fault} Try another model or output mode.", fault=refusal.reason),
    )


def _is_a_message(reply: Reply) -> bool:
    """A draft is one tap away from the fan, so a model's notes or its refusal must not become one."""
    text = Text(reply.messages)
    return not (output.emptiness(text) or output.leak(text) or output.refusal(text))


async def _guard(turn: Turn, reply: Reply, answering: list[str]) -> Verdict:
    with turn.trace.step("guards") as step:
        step.input = "\n".join(reply.messages)
        reason = await check_reply(reply.messages, turn.creator, reply.item, answering=answering)
        step.summary = Phrase("Refused: {reason}", reason=reason) if reason else Phrase("Accepted.")
        step.output = {"valid": reason is None}
    return Refusal(step.input, reason) if reason else None
