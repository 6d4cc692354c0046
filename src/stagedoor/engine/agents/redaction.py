"""The writer: turns a directive into the messages that the fan reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from stagedoor.domain.decision import NoAnswer
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.agents.panel import Answer
from stagedoor.engine.agents.saved_replies import saved_reply
from stagedoor.engine.catalogue import Parcel
from stagedoor.engine.models.output import Messages
from stagedoor.engine.prompts import sections
from stagedoor.engine.prompts.quoting import join
from stagedoor.engine.strategy import Brief
from stagedoor.engine.turn import Turn
from stagedoor.engine.verdicts import Refusal


class Writing(Answer):
    messages: Messages
    """One to three chat messages, exactly as the fan will read them."""

    def summary(self) -> Phrase:
        return Phrase.verbatim("\n".join(self.messages))


@dataclass(frozen=True)
class Assignment:
    """All that a writer works from."""

    brief: Brief
    directive: str
    parcel: Parcel

    def prompt(self, turn: Turn) -> str:
        return join(
            sections.context(turn),
            sections.strategy(self.brief),
            sections.instruction(turn),
            sections.from_agent("directive", self.directive),
            sections.task(turn, sections.form_given(self.brief, self.parcel)),
        )


async def write_messages(turn: Turn, assignment: Assignment, refusal: Refusal | None) -> Sequence[str] | NoAnswer:
    prompt = join(assignment.prompt(turn), sections.refusal(refusal))
    builtin = partial(saved_reply, turn, assignment.brief.kind, assignment.parcel)
    answer = await turn.panel.ask("redaction", Writing, prompt, builtin)
    return answer.messages if isinstance(answer, Writing) else answer
