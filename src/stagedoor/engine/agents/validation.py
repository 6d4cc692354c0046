"""The directive's validator: does it keep to the persona, the style and the strategy?"""

from functools import partial

from stagedoor.domain.agents import AgentName
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.trace import Step
from stagedoor.engine.agents.panel import Answer, Builtin
from stagedoor.engine.agents.thinking import Directive
from stagedoor.engine.catalogue import Parcel
from stagedoor.engine.models.faults import ModelDeclined, ModelFault
from stagedoor.engine.prompts import sections
from stagedoor.engine.prompts.quoting import join
from stagedoor.engine.strategy import Brief
from stagedoor.engine.turn import Turn
from stagedoor.engine.verdicts import Refusal, Unverified, Verdict
from stagedoor.engine.words import fold, mentions


class Review(Answer):
    valid: bool
    reason: str = ""
    """If not valid: the rule that is broken, the words that break it, and what to do instead."""

    @property
    def objection(self) -> Phrase:
        return Phrase.verbatim(self.reason) if self.reason else Phrase("No reason was given.")

    def summary(self) -> Phrase:
        if self.valid:
            return Phrase("Accepted. {reason}", reason=self.reason) if self.reason else Phrase("Accepted.")
        return Phrase("Refused: {reason}", reason=self.objection)


async def validate_directive(turn: Turn, brief: Brief, directive: Directive, parcel: Parcel) -> Verdict:
    prompt = join(
        sections.context(turn),
        sections.strategy(brief),
        sections.instruction(turn),
        sections.task(turn, sections.form_given(brief, parcel)),
        sections.from_agent("directive", directive.text),
        sections.from_agent("plan", directive.plan),
    )
    return await review(turn, "validation", prompt, directive.text, partial(_builtin, turn, directive))


async def review(turn: Turn, agent: AgentName, prompt: str, attempt: str, builtin: Builtin[Verdict]) -> Verdict:
    try:
        answer = await turn.panel.ask(agent, Review, prompt, builtin)
    except ModelDeclined:
        raise
    except ModelFault as fault:
        return Unverified(Phrase("A validator failed, so the reply is unverified. {fault}", fault=fault.message))
    if isinstance(answer, Review):
        return None if answer.valid else Refusal(attempt, answer.objection)
    return answer


async def _builtin(turn: Turn, directive: Directive, step: Step) -> Verdict:
    """The guards are made for messages, and would misread a directive that says what not to do. They come later."""
    step.input, text = directive.text, fold(directive.text)
    hosted_thinker = not turn.creator.agent("thinking").is_builtin
    term = next((term for term in turn.creator.persona.never if hosted_thinker and mentions(text, term)), None)
    step.output = {"valid": term is None}
    if term is None:
        step.summary = Phrase("Accepted.")
        return None
    reason = Phrase("The directive uses “{term}”, which the persona never does.", term=term)
    step.summary = Phrase("Refused: {reason}", reason=reason)
    return Refusal(directive.text, reason)
