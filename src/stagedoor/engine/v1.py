"""Engine V1: intent, strategy, thinking, validation, writing, and validation of the writing."""

from stagedoor.domain.agents import AgentName
from stagedoor.domain.decision import IntentReading, NoAnswer, Outcome, Reply
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.agents.intent import forced_intent, guess_intent, settle_intent
from stagedoor.engine.agents.redaction import Assignment, write_messages
from stagedoor.engine.agents.redaction_validation import validate_writing
from stagedoor.engine.agents.thinking import Directive, think
from stagedoor.engine.agents.validation import validate_directive
from stagedoor.engine.agents.vocal_redaction import write_script
from stagedoor.engine.catalogue import note_parcel, pack
from stagedoor.engine.recall import recall
from stagedoor.engine.revision import write_until_accepted
from stagedoor.engine.silence import Silence
from stagedoor.engine.speculation import Speculation
from stagedoor.engine.strategy import Brief, adopt_brief, draw_up_brief
from stagedoor.engine.turn import Turn
from stagedoor.engine.verdicts import Refusal, with_doubt

MAX_DIRECTIVES = 3


async def run_v1(turn: Turn) -> Outcome:
    await recall(turn)
    async with Speculation(turn) as ahead:
        if _may_overlap(turn, "intent") and not forced_intent(turn):
            ahead.start(think, await draw_up_brief(turn, await guess_intent(turn)), None)
        intent = await settle_intent(turn)
        if not isinstance(intent, IntentReading):
            return intent

        brief = await draw_up_brief(turn, intent)
        if hand_over := adopt_brief(turn, brief):
            return hand_over

        directed = await _direct(turn, brief, ahead)
        if isinstance(directed, Silence):
            return directed
        assignment, doubt = directed
        note_parcel(turn, brief.kind, assignment.parcel)

        writer: AgentName = "vocal_redaction" if brief.kind == "voice" else "redaction"
        outcome = await write_until_accepted(
            turn,
            writer,
            write=lambda refusal: ahead.result(_write, assignment, refusal),
            validate=lambda reply: validate_writing(turn, assignment, reply),
        )
        return with_doubt(outcome, doubt, turn.creator) if isinstance(outcome, Reply) else outcome


async def _direct(turn: Turn, brief: Brief, ahead: Speculation) -> tuple[Assignment, Phrase | None] | Silence:
    """Think and validate until a directive is accepted. The phrase says why the last one is unverified, if it is."""
    if not turn.snapshot.request.thinking:
        return await _assign(turn, brief, Directive()), None
    refusal: Refusal | None = None
    for _ in range(1 if turn.creator.agent("thinking").is_builtin else MAX_DIRECTIVES):
        directive = await ahead.result(think, brief, refusal)
        if not isinstance(directive, Directive):
            return directive
        turn.plan = directive.plan
        assignment = await _assign(turn, brief, directive)
        if directive.failure:
            return assignment, directive.failure
        if _may_overlap(turn, "validation"):
            ahead.start(_write, assignment, None)
        verdict = await validate_directive(turn, brief, directive, assignment.parcel)
        if not isinstance(verdict, Refusal):
            return assignment, verdict.reason if verdict else None
        refusal = verdict
    assert refusal is not None
    return assignment, Phrase("The last directive was refused too, and used as it is: {reason}", reason=refusal.reason)


async def _assign(turn: Turn, brief: Brief, directive: Directive) -> Assignment:
    return Assignment(brief, directive.text, await pack(turn, brief.kind, brief.shelf, directive.item, directive.text))


async def _write(turn: Turn, assignment: Assignment, refusal: Refusal | None) -> Reply | NoAnswer:
    write = write_script if assignment.brief.kind == "voice" else write_messages
    messages = await write(turn, assignment, refusal)
    return messages if isinstance(messages, NoAnswer) else assignment.parcel.around(messages)


def _may_overlap(turn: Turn, agent: AgentName) -> bool:
    """Whether to start the next step while this agent works. `builtin` leaves no time to gain."""
    return turn.creator.autoreply.speculate and not turn.creator.agent(agent).is_builtin
