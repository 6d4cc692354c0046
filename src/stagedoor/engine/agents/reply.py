"""V2's one agent: decides the kind of reply, and writes it."""

from functools import partial
from typing import Any, Self, cast

from pydantic import Field, ModelWrapValidatorHandler, ValidationError, model_validator

from stagedoor.domain.conversation import ENDS_THE_TURN, Intent
from stagedoor.domain.decision import NoAnswer, Reply
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.trace import Step
from stagedoor.engine.agents.intent import Flags, Score, known_flags
from stagedoor.engine.agents.panel import Answer
from stagedoor.engine.agents.saved_replies import saved_reply
from stagedoor.engine.agents.thinking import silence_by_rule
from stagedoor.engine.catalogue import note_parcel, pack, shelf_for, shortlist
from stagedoor.engine.models.faults import UnusableOutput
from stagedoor.engine.models.output import Messages
from stagedoor.engine.prompts import sections
from stagedoor.engine.prompts.quoting import join
from stagedoor.engine.react import react
from stagedoor.engine.silence import Silence
from stagedoor.engine.strategy import Brief
from stagedoor.engine.turn import Turn
from stagedoor.engine.verdicts import Refusal


class ReplyAnswer(Answer):
    intent: Intent
    """The kind of reply that you give."""
    messages: Messages
    """One to three chat messages, exactly as the fan will read them. For voice, the script."""
    plan: str
    """A note to yourself for the next turn."""
    item: str = ""
    """For photo or paid: the id of the catalogue item to attach."""
    confidence: Score = 0
    """From 0 to 100: how sure you are of the kind."""
    flags: Flags = Field(default_factory=list)
    """Almost always empty."""

    @model_validator(mode="wrap")
    @classmethod
    def _a_flag_stands_alone(cls, fields: Any, read: ModelWrapValidatorHandler[Self]) -> Self:
        """A model that sees a crisis may well write nothing, and that must not cost the flag."""
        try:
            return read(fields)
        except (UnusableOutput, ValidationError):
            flags = known_flags(fields.get("flags")) if isinstance(fields, dict) else []
            if ENDS_THE_TURN.isdisjoint(flags):
                raise
            return cast(Self, cls.model_construct(intent="text", messages=[], plan="", flags=flags))

    def summary(self) -> Phrase:
        return Phrase.verbatim("\n".join(self.messages))


async def answer_fan(
    turn: Turn, brief: Brief, refusal: Refusal | None, *, kind_is_set: bool
) -> ReplyAnswer | Reply | Silence | NoAnswer:
    """A model's answer still has to be matched with the catalogue. `builtin` gives a finished reply."""
    prompt = partial(_prompt, turn, brief, refusal, kind_is_set)
    return await react(turn, "reply", ReplyAnswer, prompt, partial(_builtin, turn, brief))


async def _prompt(turn: Turn, brief: Brief, refusal: Refusal | None, kind_is_set: bool) -> str:
    shelves = [brief.shelf] if kind_is_set else [shelf_for(turn, kind, brief.asked) for kind in ("photo", "paid")]
    items = [item for shelf in shelves for item in await shortlist(turn, shelf)]
    kinds = ["text", *dict.fromkeys(item.kind for item in items)]
    if not turn.snapshot.allowance.no_voice:
        kinds.append("voice")
    choice = f"The kinds of reply that can be sent now: {', '.join(kinds)}. Promise no other."
    return join(
        sections.context(turn),
        sections.from_agent("plan", turn.snapshot.fan.plan),
        sections.strategy(brief),
        sections.catalogue(items),
        sections.instruction(turn),
        sections.task(turn, sections.form_wanted(brief) if kind_is_set else choice),
        sections.refusal(refusal),
    )


async def _builtin(turn: Turn, brief: Brief, step: Step) -> Reply | Silence | NoAnswer:
    if quiet := await silence_by_rule(turn, brief, step):
        return quiet
    parcel = await pack(turn, brief.kind, brief.shelf)
    note_parcel(turn, brief.kind, parcel)
    messages = await saved_reply(turn, brief.kind, parcel, step)
    return messages if isinstance(messages, NoAnswer) else parcel.around(messages)
