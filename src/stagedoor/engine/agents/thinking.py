"""The thinker: what should the reply say, if there should be one?"""

import re
from dataclasses import dataclass
from functools import partial

from pydantic import field_validator

from stagedoor.domain.decision import Pause
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.trace import Step
from stagedoor.engine import silence
from stagedoor.engine.agents.panel import Answer
from stagedoor.engine.catalogue import shortlist
from stagedoor.engine.models.faults import ModelDeclined, ModelFault, empty_answer
from stagedoor.engine.prompts import sections
from stagedoor.engine.prompts.quoting import join
from stagedoor.engine.react import react
from stagedoor.engine.silence import Silence
from stagedoor.engine.strategy import Brief
from stagedoor.engine.tools import describe_silence
from stagedoor.engine.turn import Turn
from stagedoor.engine.verdicts import Refusal
from stagedoor.engine.words import fold

_BUILTIN_DIRECTIVE = "Do as the task says, briefly and in the creator's style, using only facts that are given."
_OK = re.compile(r"o+k+(?:ay|ey|i|ie|e)?|kk?|alright|d'?acc?(?:ord)?|[👍👌]")
_WORD_OR_SIGN = re.compile(r"[\w']+|[^\s.!,🏻-🏿]")
# People leave out the question mark.
_ASKS_SOMETHING = re.compile(
    r"\?|\b(?:(?:can|could|would|do|did|are) (?:you|u)|how (?:do|much|many|can)|what(?:'s| is| are| do| should)"
    r"|(?:send|tell|show) me|est[- ]ce que|(?:peux|pourrais|as)[- ]tu|tu (?:peux|pourrais)|(?:pouvez|avez)[- ]vous"
    r"|c'est quoi|combien|pourquoi|(?:dis|envoie|montre)[- ]moi)\b"
)


class Thought(Answer):
    directive: str
    """For the writer: what to say, with the facts needed, in what tone and to what end."""
    plan: str
    """A note to yourself for the next turn."""
    item: str = ""
    """If a catalogue is shown: the id of the item to attach, or "none" if nothing fits."""

    @field_validator("directive")
    @classmethod
    def _says_something(cls, directive: str) -> str:
        if not directive:
            raise empty_answer()
        return directive

    def summary(self) -> Phrase:
        return Phrase.verbatim(self.directive)


@dataclass(frozen=True)
class Directive:
    """With no text, the writer answers freely."""

    text: str = ""
    plan: str = ""
    item: str = ""
    failure: Phrase | None = None
    """Why there is no text."""


async def think(turn: Turn, brief: Brief, refusal: Refusal | None) -> Directive | Silence:
    prompt, builtin = partial(_prompt, turn, brief, refusal), partial(_builtin, turn, brief)
    try:
        thought = await react(turn, "thinking", Thought, prompt, builtin, repairs=1)
    except ModelDeclined:
        raise
    except ModelFault as fault:
        return Directive(failure=Phrase("Thinking failed, so there was no directive. {fault}", fault=fault.message))
    return Directive(thought.directive, thought.plan, thought.item) if isinstance(thought, Thought) else thought


async def _prompt(turn: Turn, brief: Brief, refusal: Refusal | None) -> str:
    return join(
        sections.context(turn),
        sections.from_agent("plan", turn.snapshot.fan.plan),
        sections.strategy(brief),
        sections.catalogue(await shortlist(turn, brief.shelf)),
        sections.instruction(turn),
        sections.task(turn, sections.form_wanted(brief)),
        sections.refusal(refusal),
    )


async def _builtin(turn: Turn, brief: Brief, step: Step) -> Directive | Silence:
    if quiet := await silence_by_rule(turn, brief, step):
        return quiet
    step.summary = Phrase("The fan is not leaving and the exchange is not over, so it gets a reply.")
    step.output = {"directive": _BUILTIN_DIRECTIVE}
    return Directive(_BUILTIN_DIRECTIVE)


async def silence_by_rule(turn: Turn, brief: Brief, step: Step) -> Silence | None:
    """Pause when the fan says when they are back and asks nothing; leave a bare "ok" on read."""
    step.input = turn.topic
    unanswered = [fold(message.text) for message in turn.snapshot.unanswered]
    asks = brief.asked != "text" or any(map(_ASKS_SOMETHING.search, unanswered))
    quiet: Silence
    if not asks and silence.may_pause(turn) and (back := silence.named_return(turn)):
        quiet = Pause(back, Phrase("The fan said when they will be back."), named_by_fan=True)
    elif unanswered and silence.may_leave_on_read(turn) and all(map(_is_bare_ok, unanswered)):
        quiet = await silence.leave_on_read(turn, Phrase("A bare “ok” needs no answer."))
    else:
        return None
    step.summary, step.output = describe_silence(turn, quiet), {"until": quiet.until.isoformat()}
    return quiet


def _is_bare_ok(text: str) -> bool:
    words = _WORD_OR_SIGN.findall(text)
    return bool(words) and all(map(_OK.fullmatch, words))
