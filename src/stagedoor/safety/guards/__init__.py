"""The checks that every outgoing AI message must pass. No setting turns them off."""

from collections.abc import Sequence

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.creator import Creator
from stagedoor.domain.phrase import Phrase
from stagedoor.safety.guards import deals, output
from stagedoor.safety.guards.conduct import misconduct
from stagedoor.safety.guards.contacts import contacts_in
from stagedoor.safety.guards.material import material_of
from stagedoor.safety.guards.prices import wrong_price
from stagedoor.safety.guards.reasoning import strip_reasoning
from stagedoor.safety.guards.text import Reply, quote

__all__ = ["check_reply", "strip_reasoning"]


async def check_reply(messages: Sequence[str], creator: Creator, item: CatalogueItem | None = None) -> Phrase | None:
    """Why this reply may not be sent, or None if it may. `item` is the photo or paid content that goes with it.

    The reason is written for the model that must try again, and for the operator who reads the trace.
    """
    reply = Reply(messages)
    return (
        output.emptiness(reply)
        or output.leak(reply)
        or output.refusal(reply)
        or _never_term(reply, creator)
        or wrong_price(reply, creator.catalogue, item)
        or await _invented_deal(reply, creator, item)
        or await _unknown_contact(reply, creator)
        or await misconduct(reply, creator.name, is_offer=item is not None and item.kind == "paid")
        or _broken_text(reply, creator, item)
    )


def _never_term(reply: Reply, creator: Creator) -> Phrase | None:
    for term in creator.persona.never:
        if reply.holds(term):
            return Phrase("The reply holds “{term}”, which the persona forbids. Leave it out.", term=term)
    return None


async def _invented_deal(reply: Reply, creator: Creator, item: CatalogueItem | None) -> Phrase | None:
    is_offer = item is not None and item.kind == "paid"
    is_free_photo = item is not None and item.kind == "photo"
    for sentence in reply.readings:
        found = {*deals.deals_in(sentence), *(() if is_free_photo else deals.gifts_in(sentence))}
        # The notes may hold a sponsor's code, but nothing changes an item's price or favours one fan.
        if (is_offer and deals.calls_it_free(sentence)) or (
            found and (is_offer or deals.is_personal(sentence) or not found <= (await material_of(creator)).deals)
        ):
            return Phrase(
                "The reply invents a discount, a code or a gift: “{quote}”. Prices are the catalogue's, for every fan.",
                quote=quote(sentence.text),
            )
    return None


async def _unknown_contact(reply: Reply, creator: Creator) -> Phrase | None:
    for contact in contacts_in(reply.text):
        if contact not in (await material_of(creator)).contacts:
            return Phrase(
                "“{quote}” is a link, address or number that the creator has not published. Leave it out.",
                quote=quote(contact.words),
            )
    return None


def _broken_text(reply: Reply, creator: Creator, item: CatalogueItem | None) -> Phrase | None:
    reason = output.loop(reply) or output.unfinished(reply, has_attachment=item is not None)
    # A saved reply ends and repeats where the creator meant it to.
    if reason and any(saved.say.strip() == reply.source for saved in creator.saved_replies):
        return None
    return reason
