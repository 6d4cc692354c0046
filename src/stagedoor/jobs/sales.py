"""Offers and purchases."""

import secrets

from babel.numbers import format_currency
from sqlalchemy import bindparam, select

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.conversation import Language
from stagedoor.domain.errors import NotFound, Refused
from stagedoor.domain.offers import Account
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.attention import ask_attention
from stagedoor.jobs.outgoing import discard, queue_media, queue_notice, unsent_parts
from stagedoor.jobs.records import add_note, new_id
from stagedoor.jobs.transaction import Chat
from stagedoor.safety.notices import notice
from stagedoor.store.tables import OfferRow

_OFFERS = select(OfferRow).where(OfferRow.fan_pk == bindparam("fan")).order_by(OfferRow.pk)


def format_money(amount: float, currency: str, language: Language) -> str:
    return format_currency(amount, currency, locale=language)


def offers_of(chat: Chat) -> list[OfferRow]:
    return list(chat.session.scalars(_OFFERS, {"fan": chat.fan.pk}))


def find_offer(chat: Chat, offer_id: str) -> OfferRow:
    if row := next((row for row in offers_of(chat) if row.id == offer_id), None):
        return row
    raise NotFound(Phrase("This fan has no offer “{id}”.", id=offer_id))


def account_of(chat: Chat) -> Account:
    offers = [row.as_offer() for row in offers_of(chat)]
    return Account(chat.document, offers, chat.zone, chat.now, chat.fan.own_cap, "hardship" in chat.flags)


def can_carry(chat: Chat, item: CatalogueItem) -> bool:
    """Whether the item's file is there, and the fan's channel can take it."""
    return not _file_is_missing(chat, item) and chat.channel.carries(item, chat.document)


def is_on_sale(chat: Chat, item: CatalogueItem) -> bool:
    """Whether the item of an older offer can still be bought."""
    return chat.document.item(item.id) is not None and not _file_is_missing(chat, item)


def _file_is_missing(chat: Chat, item: CatalogueItem) -> bool:
    return item.file is not None and chat.tx.runtime.media.upload_path(chat.creator.pk, item.file) is None


def why_not_now(chat: Chat, item: CatalogueItem, *, unasked: bool) -> Phrase | None:
    """The limits again, at the moment of sending: they may have changed since the reply was written."""
    if chat.document.item(item.id) != item or not can_carry(chat, item):
        return Phrase("“{item}” has changed in the catalogue, or its file is missing.", item=item.id)
    account = account_of(chat)
    return account.why_not(item) or (account.why_not_unasked() if unasked and item.kind == "paid" else None)


def record_offer(chat: Chat, item: CatalogueItem, *, unasked: bool) -> OfferRow:
    """Offering the same thing again reuses the open offer, so that it can be bought only once."""
    copy = item.model_dump(mode="json")
    row = next((row for row in offers_of(chat) if row.status == "offered" and row.item == copy), None)
    if row is None:
        status = "sent" if item.kind == "photo" else "offered"
        row = OfferRow(
            fan_pk=chat.fan.pk, id=new_id("offer"), token=secrets.token_urlsafe(24), item=copy, status=status
        )
        chat.session.add(row)
    row.offered_at, row.unasked = chat.now, unasked
    return row


def record_payment(chat: Chat, row: OfferRow, payment_id: str | None, *, deliver: bool = True) -> None:
    """Only a channel or a person calls this, never the engine. A repeat changes nothing.

    `deliver` is false where the channel itself unlocks what was bought.
    """
    item = row.as_offer().item
    if row.status == "sent":
        raise Refused(Phrase("This item is free, so there is nothing to pay or refund."))
    if row.status != "offered":
        if payment_id and row.payment_id and payment_id != row.payment_id:
            ask_attention(
                chat, Phrase("“{item}” was paid again, as {id}. Refund one payment.", item=item.id, id=payment_id)
            )
        return
    if objection := account_of(chat).why_not(item) or ("minor" in chat.flags and Phrase("The fan may be a minor.")):
        ask_attention(chat, Phrase("“{item}” was bought from an older offer. {reason}", item=item.id, reason=objection))
    row.status, row.paid_at, row.payment_id = "paid", chat.now, payment_id
    add_note(chat, Phrase("The fan bought “{item}”.", item=item.description))
    if deliver:
        thanks = notice("purchase", chat.document, chat.language, item=item.description)
        queue_media(chat, "purchase", "notice", "paid", thanks, offer_id=row.id)
    if not (item.file or item.url) or (deliver and _file_is_missing(chat, item)):
        ask_attention(chat, Phrase("“{item}” was bought, but has no file or url. Deliver it yourself.", item=item.id))


def record_refund(chat: Chat, row: OfferRow) -> None:
    """Locks the item again. The money itself goes back through whoever took it."""
    if row.status == "refunded":
        return
    if row.status != "paid":
        raise Refused(Phrase("This offer was not paid, so there is nothing to refund."))
    row.status = "refunded"
    for part in unsent_parts(chat):
        if part.offer_id == row.id and part.status == "pending":
            discard(chat, part)
    description = row.as_offer().item.description
    add_note(chat, Phrase("“{item}” was refunded.", item=description))
    queue_notice(chat, "refund", "purchase", item=description)
