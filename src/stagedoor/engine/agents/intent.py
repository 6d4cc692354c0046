"""The intent agent: what kind of reply does the fan ask for?"""

from functools import partial
from typing import Annotated, Any, get_args

from pydantic import BeforeValidator, Field

from stagedoor.domain.conversation import ENDS_THE_TURN, STOPPING_FLAGS, Flag, Intent, raised_by_model
from stagedoor.domain.decision import Failure, HandOver, IntentReading
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.trace import Step
from stagedoor.engine import codes
from stagedoor.engine.agents.panel import Answer
from stagedoor.engine.models.faults import ModelFault
from stagedoor.engine.prompts import sections
from stagedoor.engine.prompts.quoting import join
from stagedoor.engine.turn import Turn
from stagedoor.language.intent import read_intent

_TEXTS_READ = 5


def _percent(score: Any) -> Any:
    """Models often give 0.9 for 90."""
    if isinstance(score, float) and 0 <= score <= 100:
        return round(score * 100 if score <= 1 else score)
    return score


def known_flags(flags: Any) -> list[Any]:
    """An invented flag must not cost the real one next to it."""
    return [flag for flag in (flags if isinstance(flags, list) else [flags]) if flag in get_args(Flag)]


Score = Annotated[int, Field(ge=0, le=100), BeforeValidator(_percent)]
Flags = Annotated[list[Flag], Field(json_schema_extra={"maxItems": 6}), BeforeValidator(known_flags)]


class IntentAnswer(Answer):
    intent: Intent
    confidence: Score
    """From 0 to 100."""
    flags: Flags = Field(default_factory=list)
    """Almost always empty."""

    def summary(self) -> Phrase:
        return Phrase("Intent: {intent}, score {score}.", intent=self.intent, score=self.confidence)


def forced_intent(turn: Turn) -> IntentReading | None:
    request = turn.snapshot.request
    value = "text" if request.trigger == "follow_up" else request.intent
    return IntentReading(value, 100, "forced") if value else None


async def guess_intent(turn: Turn) -> IntentReading:
    """The built-in classifier's reading. In a burst, the latest clear request outweighs the chat around it."""
    readings = [await read_intent(text) for text in turn.fan_texts[-_TEXTS_READ:]]
    least = turn.creator.autoreply.min_intent_score
    requests = [(intent, score) for intent, score in readings if intent != "text" and score >= least]
    nothing_asked: tuple[Intent, int] = ("text", 100)
    intent, score = requests[-1] if requests else max(readings, key=lambda reading: reading[1], default=nothing_asked)
    return IntentReading(intent, score, "classified")


async def settle_intent(turn: Turn) -> IntentReading | HandOver | Failure:
    if forced := forced_intent(turn):
        summary = Phrase("Intent: {intent}, forced.", intent=forced.value)
        turn.trace.note("intent", summary, intent=forced.value, confidence=forced.score)
        return forced
    try:
        answer = await _classify_with_retry(turn)
    except ModelFault as fault:
        message = Phrase("The intent agent gave no usable answer, twice. {fault}", fault=fault.message)
        return Failure(codes.NO_INTENT, message, outage="intent" if fault.outage else None)
    turn.intent = IntentReading(answer.intent, answer.confidence, "classified")
    if hand_over := raise_flags(turn, answer.flags):
        return hand_over
    if answer.confidence < (least := turn.creator.autoreply.min_intent_score):
        message = Phrase(
            "The intent is unclear: score {score}, under {least}. Answer by hand, or lower min_intent_score.",
            score=answer.confidence,
            least=least,
        )
        return Failure(codes.INTENT_UNCLEAR, message)
    return turn.intent


def raise_flags(turn: Turn, flags: list[Flag]) -> HandOver | None:
    """Record a model's flags. After some of them, no further model should read the chat."""
    if set(flags) >= STOPPING_FLAGS:
        return None  # A weak model lists the choices. Believing it would opt the fan out, which nobody can undo.
    known = turn.snapshot.fan.lifted_flags
    if turn.snapshot.request.trigger == "manual":
        known |= {"wants_human"}  # A person is there, and has asked for this reply.
    raised = (flag for flag in flags if flag not in known)
    turn.flags = list(dict.fromkeys([*turn.flags, *raised]))
    if serious := [flag for flag in turn.flags if flag in ENDS_THE_TURN]:
        return HandOver(raised_by_model(serious))
    return None


async def _classify_with_retry(turn: Turn) -> IntentAnswer:
    prompt = join(sections.conversation(turn, turn.intent_window), sections.instruction(turn))
    classify = partial(turn.panel.ask, "intent", IntentAnswer, prompt, partial(_builtin, turn))
    try:
        return await classify()
    except ModelFault:
        await turn.surroundings.clock.sleep(turn.creator.autoreply.intent_retry_seconds)
    return await classify()


async def _builtin(turn: Turn, step: Step) -> IntentAnswer:
    guess = await guess_intent(turn)
    answer = IntentAnswer(intent=guess.value, confidence=guess.score)
    step.input, step.summary = "\n".join(turn.fan_texts), answer.summary()
    step.output = answer.model_dump(exclude_defaults=True)
    return answer
