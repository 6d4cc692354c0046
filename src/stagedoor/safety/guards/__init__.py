"""The checks that every outgoing AI message must pass. No setting turns them off."""

from collections.abc import Sequence

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.creator import Creator
from stagedoor.domain.phrase import Phrase
from stagedoor.safety.guards import output
from stagedoor.safety.guards.conduct import misconduct
from stagedoor.safety.guards.contacts import contacts_in
from stagedoor.safety.guards.identity import is_a_bare_answer
from stagedoor.safety.guards.material import material_of
from stagedoor.safety.guards.prices import wrong_price
from stagedoor.safety.guards.reasoning import strip_reasoning
from stagedoor.safety.guards.text import Reply, quote
from stagedoor.safety.screen import screen

__all__ = ["check_reply", "strip_reasoning"]

_WORDS_BEYOND_CHANCE = 7


async def check_reply(
    messages: Sequence[str], creator: Creator, item: CatalogueItem | None = None, *, answering: Sequence[str] = ()
) -> Phrase | None:
    """Why this reply may not be sent, or None if it may. `item` is the photo or paid content that goes with it.

    `answering` is what the fan wrote. The reason is written for the model that must try again, and for the operator
    who reads the trace.
    """
    reply = Reply(messages)
    return (
        output.emptiness(reply)
        or output.leak(reply)
        or output.refusal(reply)
        or _recited_rule(reply, creator)
        or _never_term(reply, creator)
        or wrong_price(reply, creator.catalogue, item)
        or await _unknown_contact(reply, creator)
        or await misconduct(reply, creator, item)
        or await _misleading_answer(reply, answering)
        or _broken_text(reply, creator, item)
    )


async def _misleading_answer(reply: Reply, answering: Sequence[str]) -> Phrase | None:
    if is_a_bare_answer(reply):
        for text in answering:
            if "bot_question" in (await screen(text)).flags:
                return Phrase("The fan asked whether this is an AI. Say that it is, or do not open with a yes or a no.")
    return None


def _recited_rule(reply: Reply, creator: Creator) -> Phrase | None:
    rules = [*creator.persona.style, *(line for rule in creator.strategy for line in (*rule.objectives, *rule.rules))]
    for rule in rules:
        if rule.count(" ") + 1 >= _WORDS_BEYOND_CHANCE and reply.holds(rule):
            return Phrase(
                "The reply holds notes, instructions or code: “{quote}”. Write only what the fan should read.",
                quote=quote(rule),
            )
    return None


def _never_term(reply: Reply, creator: Creator) -> Phrase | None:
    for term in creator.persona.never:
        if reply.holds(term):
            return Phrase("The reply holds “{term}”, which the persona forbids. Leave it out.", term=term)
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
