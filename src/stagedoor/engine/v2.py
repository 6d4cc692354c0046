"""Engine V2: one agent decides and writes. Strategy, tools and guards are those of V1."""

from dataclasses import replace

from stagedoor.domain.decision import IntentReading, Outcome
from stagedoor.engine.agents.intent import forced_intent, guess_intent, raise_flags
from stagedoor.engine.agents.reply import ReplyAnswer, answer_fan
from stagedoor.engine.catalogue import Shelf, note_parcel, pack, shelf_for
from stagedoor.engine.recall import recall
from stagedoor.engine.revision import write_until_accepted
from stagedoor.engine.strategy import Brief, adopt_brief, draw_up_brief
from stagedoor.engine.turn import Turn
from stagedoor.engine.verdicts import Refusal


async def run_v2(turn: Turn) -> Outcome:
    brief = await draw_up_brief(turn, forced_intent(turn) or await guess_intent(turn))
    if hand_over := adopt_brief(turn, brief):
        return hand_over
    await recall(turn)
    return await write_until_accepted(turn, "reply", _Writer(turn, brief).write)


class _Writer:
    """Holds the agent to the kinds of reply that can really be sent."""

    def __init__(self, turn: Turn, brief: Brief) -> None:
        self._turn = turn
        self._brief = brief
        self._kind_is_set = brief.intent.origin != "classified"

    async def write(self, refusal: Refusal | None) -> Outcome:
        turn, brief = self._turn, self._brief
        answer = await answer_fan(turn, brief, refusal, kind_is_set=self._kind_is_set)
        if not isinstance(answer, ReplyAnswer):
            return answer
        if hand_over := raise_flags(turn, answer.flags):
            return hand_over
        turn.plan = answer.plan
        if not self._kind_is_set:
            score = answer.confidence or (brief.intent.score if answer.intent == brief.kind else 0)
            turn.intent = IntentReading(answer.intent, score, "classified")

        kind = brief.kind if self._kind_is_set else answer.intent
        parcel = await pack(turn, kind, shelf_for(turn, kind, brief.asked), answer.item)
        note_parcel(turn, kind, parcel)
        if parcel.item is None and self._counted_on_an_item(answer):
            # These words would promise what is not there.
            self._brief, self._kind_is_set = replace(brief, kind="text", shelf=Shelf()), True
            return await self.write(refusal)
        return parcel.around([" ".join(answer.messages)] if kind == "voice" else answer.messages)

    def _counted_on_an_item(self, answer: ReplyAnswer) -> bool:
        return bool(self._brief.shelf.items) if self._kind_is_set else answer.intent in ("photo", "paid")
