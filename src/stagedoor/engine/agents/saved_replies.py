"""The `builtin` form of every writer. It says only what the creator wrote."""

from collections.abc import Sequence
from functools import lru_cache

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.conversation import Intent, Language
from stagedoor.domain.creator import SavedReply
from stagedoor.domain.decision import NoAnswer
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.trace import Step
from stagedoor.engine.catalogue import Parcel
from stagedoor.engine.turn import Turn
from stagedoor.language.detect import detect_language
from stagedoor.language.matching import closest

_CLEARLY_CLOSER = 0.1


async def saved_reply(turn: Turn, wanted: Intent, parcel: Parcel, step: Step) -> Sequence[str] | NoAnswer:
    step.input = turn.topic
    # A saved answer to a request for an item was written to go with one.
    withheld = parcel.item is None and any(item.kind == wanted for item in turn.creator.catalogue)
    # With nothing to go on, the closest reply is the answer that the fan has just had, and no caption.
    text = None if withheld or (parcel.item and not turn.topic) else await _closest_reply(turn)
    if parcel.item and (text is None or await _sells_another_item(turn, text, parcel.item)):
        text = parcel.item.description
    if text is None:
        step.summary = parcel.missing if withheld and parcel.missing else _why_none(turn)
        return NoAnswer(step.summary)
    step.summary, step.output = Phrase.verbatim(text), {"messages": [text]}
    return [text]


async def _sells_another_item(turn: Turn, text: str, item: CatalogueItem) -> bool:
    """The reply and the item are chosen apart, and an offer must not go out under another item's words."""
    on_sale = [other for other in turn.creator.catalogue if other.kind == "paid"]
    if item.kind != "paid" or len(on_sale) < 2:
        return False
    scores = {on_sale[m.index].id: m.score for m in await closest(text, [[other.description] for other in on_sale])}
    return max(scores.values(), default=0) - scores.get(item.id, 0) > _CLEARLY_CLOSER


def _why_none(turn: Turn) -> Phrase:
    if turn.snapshot.unanswered and not turn.fan_texts:
        return Phrase("The fan sent media with no text, which builtin cannot read.")
    return Phrase("No saved reply in the fan's language is close enough. Answer by hand, or add one.")


async def _closest_reply(turn: Turn) -> str | None:
    language, instruction = turn.snapshot.fan.language, turn.snapshot.request.instruction
    replies = [reply for reply in turn.creator.saved_replies if _language_of(reply) in (None, language)]
    if not replies:
        return None
    for cue in _cues(turn):
        # An instruction describes the reply, where a fan's message resembles its examples.
        groups = [[*reply.when, reply.say] if cue == instruction else reply.when for reply in replies]
        if match := next((match for match in await closest(cue, groups) if match.close), None):
            return replies[match.index].say
    return None


def _cues(turn: Turn) -> list[str]:
    """The texts to find a reply for, the most telling first."""
    request, texts = turn.snapshot.request, turn.fan_texts
    if request.trigger == "manual" and request.instruction:
        return [request.instruction]
    if request.trigger == "manual" and not turn.snapshot.unanswered:
        texts = [message.text for message in turn.snapshot.messages if message.author == "fan"][-1:]
    # Of a burst, only the whole or its longest part: answering its "hi" alone would drop the question.
    cues = ["\n".join(texts), max(texts, key=len)] if texts else [request.instruction]
    return [cue for cue in dict.fromkeys(cues) if cue.strip()]


def _language_of(reply: SavedReply) -> Language | None:
    return reply.language or _detected(reply.say) or _detected("\n".join(reply.when))


@lru_cache(maxsize=20_000)
def _detected(text: str) -> Language | None:
    return detect_language(text)
