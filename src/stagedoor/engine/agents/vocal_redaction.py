"""The vocal writer: turns a directive into a script for the ear."""

from collections.abc import Sequence
from functools import partial

from pydantic import field_validator

from stagedoor.domain.decision import NoAnswer
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.agents.panel import Answer
from stagedoor.engine.agents.redaction import Assignment
from stagedoor.engine.agents.saved_replies import saved_reply
from stagedoor.engine.models.faults import empty_answer
from stagedoor.engine.models.output import Words
from stagedoor.engine.prompts import sections
from stagedoor.engine.prompts.quoting import join
from stagedoor.engine.turn import Turn
from stagedoor.engine.verdicts import Refusal


class Script(Answer):
    script: Words
    """Exactly the words to be spoken."""

    @field_validator("script")
    @classmethod
    def _says_something(cls, script: str) -> str:
        if not script:
            raise empty_answer()
        return script

    def summary(self) -> Phrase:
        return Phrase.verbatim(self.script)


async def write_script(turn: Turn, assignment: Assignment, refusal: Refusal | None) -> Sequence[str] | NoAnswer:
    prompt = join(assignment.prompt(turn), sections.refusal(refusal))
    builtin = partial(saved_reply, turn, "voice", assignment.parcel)
    answer = await turn.panel.ask("vocal_redaction", Script, prompt, builtin)
    return [answer.script] if isinstance(answer, Script) else answer
