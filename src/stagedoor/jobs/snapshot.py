"""Gathers what the engine is told about a conversation."""

from collections.abc import Sequence
from typing import get_args

from stagedoor.domain.conversation import Flag, Message
from stagedoor.domain.creator import Creator
from stagedoor.domain.offers import Account
from stagedoor.domain.snapshot import THINKING_WINDOW, Allowance, FanProfile, Request, Snapshot
from stagedoor.jobs.facts import facts_for_prompt
from stagedoor.jobs.outgoing import last_noticed, unsent_parts
from stagedoor.jobs.sales import account_of, can_carry
from stagedoor.jobs.transaction import Chat
from stagedoor.language.speech import why_no_voice
from stagedoor.store.messages import latest_settled
from stagedoor.store.tables import MessageRow

_MESSAGES = THINKING_WINDOW * 3
"""Leaves ten for the intent agent, even among many `system` messages, which it skips."""


def take_snapshot(chat: Chat, creator: Creator, waiting: Sequence[MessageRow], request: Request) -> Snapshot:
    fan, account = chat.fan, account_of(chat)
    settled = latest_settled(chat.session, fan.pk, _MESSAGES)
    earlier = [message for message, _ in settled]
    last_offer_id = next((offer_id for message, offer_id in reversed(settled) if message.author == "ai"), None)
    # A reply that is still in the outbox has been said, as far as the next one is concerned.
    unsent = [
        Message(part.id, part.author, part.text, part.queued_at, part.kind)
        for part in (unsent_parts(chat) if fan.send_at else ())
        if part.author != "notice"
    ]
    unanswered = [row.as_message() for row in waiting]
    profile = FanProfile(
        name=fan.name,
        language=chat.language,
        timezone=chat.zone,
        tags=fan.tags,
        notes=fan.notes,
        facts=facts_for_prompt(chat),
        plan=fan.plan,
        lifted_flags=_lifted_flags(chat, [*earlier, *unanswered][-THINKING_WINDOW:]),
        message_count=fan.message_count,
        spent=account.spent,
    )
    messages = [*earlier, *unsent, *unanswered]
    return Snapshot(creator, profile, messages, unanswered, request, _allowance(chat, account, last_offer_id))


def _lifted_flags(chat: Chat, window: Sequence[Message]) -> frozenset[Flag]:
    oldest = min((message.sent_at for message in window if message.author == "fan"), default=chat.now)
    return frozenset(flag for flag in get_args(Flag) if (at := last_noticed(chat, f"lifted:{flag}")) and at >= oldest)


def _allowance(chat: Chat, account: Account, last_offer_id: str | None) -> Allowance:
    """`last_offer_id` is that of the AI's last message."""
    objections = [(item, account.why_not(item)) for item in chat.document.catalogue]
    items = [item for item, objection in objections if objection is None and can_carry(chat, item)]
    no_offer = None
    if not any(item.kind == "paid" for item in items):
        no_offer = next((objection for item, objection in objections if item.kind == "paid" and objection), None)
    open_offers = {offer.id for offer in account.offers if offer.status == "offered"}
    return Allowance(
        items=items,
        no_offer=no_offer,
        no_unasked_offer=account.why_not_unasked(),
        offer_is_open=last_offer_id in open_offers,
        no_voice=why_no_voice(chat.document.voice, chat.language),
    )
