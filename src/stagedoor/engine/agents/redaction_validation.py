"""The writing's validator: may these very words go to the fan?"""

from stagedoor.domain.decision import Reply
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.trace import Step
from stagedoor.engine.agents.redaction import Assignment
from stagedoor.engine.agents.validation import review
from stagedoor.engine.prompts.quoting import join, quoted, section
from stagedoor.engine.turn import Turn
from stagedoor.engine.verdicts import Verdict


async def validate_writing(turn: Turn, assignment: Assignment, reply: Reply) -> Verdict:
    # Never shortened: the validator must see all that the fan would.
    draft = section("draft", *(quoted(message, len(message)) for message in reply.messages))
    prompt = join(assignment.prompt(turn), draft)
    return await review(turn, "redaction_validation", prompt, "\n".join(reply.messages), _builtin)


async def _builtin(step: Step) -> Verdict:
    """The checks in code are the guards, which a reply passes before it gets here."""
    step.summary, step.output = Phrase("Accepted on the guards' checks alone."), {"valid": True}
    return None
