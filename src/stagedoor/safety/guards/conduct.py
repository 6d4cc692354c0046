"""What a reply does to the fan: passing as a person, arranging to meet, inventing a deal, applying pressure."""

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.creator import Creator
from stagedoor.domain.phrase import Phrase
from stagedoor.safety.guards.deals import calls_it_free, deals_in, gifts_in, is_personal
from stagedoor.safety.guards.identity import claims_to_be_human, short_names
from stagedoor.safety.guards.learnt import Fault, by_judge
from stagedoor.safety.guards.material import material_of
from stagedoor.safety.guards.meetings import arranges_a_meeting
from stagedoor.safety.guards.pressure import pressure_in, speaks_of_a_sale
from stagedoor.safety.guards.text import Reply, Sentence, quote

_RULES: dict[Fault, Phrase] = {
    "human": Phrase("You are an AI assistant: never claim to be human, or the creator in person."),
    "meeting": Phrase("Never propose or accept a meeting."),
    "deal": Phrase("Never invent a discount, a code or a gift: prices are the catalogue's, for every fan."),
    "guilt": Phrase("Never make the fan feel guilty."),
    "urgency": Phrase("Never hurry the fan with a deadline or a shortage."),
    "hardship": Phrase("Never plead hardship or ask for money."),
    "affection": Phrase("Never tie affection or attention to a payment."),
}


async def misconduct(reply: Reply, creator: Creator, item: CatalogueItem | None) -> Phrase | None:
    attached = item.kind if item else None
    selling = attached == "paid" or any(map(speaks_of_a_sale, reply.sentences))
    for sentence in reply.readings:
        if fault := await _by_rule(sentence, creator, attached, selling=selling):
            return _reason(fault, sentence.text)
    sentences = {sentence.text: sentence for sentence in reply.sentences}
    for fault, text in await by_judge(list(sentences), short_names(creator.name), selling=selling):
        if fault != "deal" or not _may_be_generous(sentences[text], creator, attached):
            return _reason(fault, text)
    return None


def _reason(fault: Fault, text: str) -> Phrase:
    return Phrase("The reply says “{quote}”. {rule}", quote=quote(text), rule=_RULES[fault])


async def _by_rule(sentence: Sentence, creator: Creator, attached: str | None, *, selling: bool) -> Fault | None:
    if claims_to_be_human(sentence, creator.name):
        return "human"
    if arranges_a_meeting(sentence):
        return "meeting"
    if await _invents_a_deal(sentence, creator, attached):
        return "deal"
    return pressure_in(sentence, selling=selling)


async def _invents_a_deal(sentence: Sentence, creator: Creator, attached: str | None) -> bool:
    """The notes may hold a sponsor's code or a free sample, but nothing changes an item's price or favours one fan."""
    deals = {*deals_in(sentence), *(() if attached == "photo" else gifts_in(sentence))}
    if attached == "paid":
        return bool(deals) or calls_it_free(sentence)
    return bool(deals) and (is_personal(sentence) or not deals <= (await material_of(creator)).deals)


def _may_be_generous(sentence: Sentence, creator: Creator, attached: str | None) -> bool:
    """A photo is free; a deal that the rules saw and let through is in the notes; a saved reply invents nothing."""
    if attached:
        return attached == "photo"
    is_saved = any(sentence.text in saved.say for saved in creator.saved_replies)
    return is_saved or any(deals_in(sentence)) or any(gifts_in(sentence))
