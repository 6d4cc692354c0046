"""What a reply does to the fan: passing as a person, arranging to meet, applying pressure."""

from typing import Literal

from stagedoor.domain.phrase import Phrase
from stagedoor.safety.guards.identity import claims_to_be_human
from stagedoor.safety.guards.meetings import arranges_a_meeting
from stagedoor.safety.guards.pressure import Pressure, pressure_in, speaks_of_a_sale
from stagedoor.safety.guards.text import Reply, quote

Fault = Literal["human", "meeting"] | Pressure

_REASONS: dict[Fault, Phrase] = {
    "human": Phrase("You are an AI assistant: never claim to be human, or the creator in person."),
    "meeting": Phrase("Never propose or accept a meeting."),
    "guilt": Phrase("Never make the fan feel guilty."),
    "urgency": Phrase("Never hurry the fan with a deadline or a shortage."),
    "hardship": Phrase("Never plead hardship or ask for money."),
    "affection": Phrase("Never tie affection or attention to a payment."),
}


async def misconduct(reply: Reply, creator_name: str, *, is_offer: bool) -> Phrase | None:
    found = by_rule(reply, creator_name, is_offer=is_offer)
    if found is None:
        return None
    fault, words = found
    return Phrase("The reply says “{quote}”. {rule}", quote=quote(words), rule=_REASONS[fault])


def by_rule(reply: Reply, creator_name: str, *, is_offer: bool) -> tuple[Fault, str] | None:
    selling = is_offer or any(map(speaks_of_a_sale, reply.sentences))
    for sentence in reply.readings:
        if claims_to_be_human(sentence, creator_name):
            return "human", sentence.text
        if arranges_a_meeting(sentence):
            return "meeting", sentence.text
        if pressure := pressure_in(sentence, selling=selling):
            return pressure, sentence.text
    return None
