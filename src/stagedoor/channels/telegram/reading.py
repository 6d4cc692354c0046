"""Turns Telegram's updates into events."""

from typing import Any

from aiogram import types

from stagedoor.channels.telegram.events import (
    Blocked,
    Checkout,
    Connection,
    Deleted,
    Event,
    Paid,
    Pressed,
    Refunded,
    StatementLine,
    Written,
)
from stagedoor.domain.conversation import Kind, Language

UPDATES = [
    "message",
    "edited_message",
    "my_chat_member",
    "callback_query",
    "business_connection",
    "business_message",
    "edited_business_message",
    "deleted_business_messages",
    "pre_checkout_query",
    "purchased_paid_media",
]

_TELEGRAM_ITSELF = 777_000
"""The account that sends login codes."""
_KINDS: dict[str, Kind] = {
    "text": "text",
    "voice": "voice",
    "video_note": "voice",
    "photo": "photo",
    "sticker": "sticker",
    "animation": "sticker",
    "dice": "sticker",
    **dict.fromkeys(("document", "video", "audio", "paid_media", "story", "contact", "location", "poll"), "file"),
}


def read_update(raw: dict[str, Any], bot_id: int) -> Event | None:
    """None for what is no concern of ours. Raises `ValueError` if it is not an update."""
    update = types.Update.model_validate(raw)
    if message := update.message or update.business_message:
        return _payment(message) or _written(message, bot_id, edited=False)
    if message := update.edited_message or update.edited_business_message:
        return _written(message, bot_id, edited=True)
    if deleted := update.deleted_business_messages:
        return Deleted(deleted.chat.id, deleted.business_connection_id, deleted.message_ids)
    if update.business_connection:
        return read_connection(update.business_connection)
    if (member := update.my_chat_member) and member.chat.type == "private":
        return Blocked(member.chat.id, member.new_chat_member.status != "member")
    if press := update.callback_query:
        message_id = press.message.message_id if press.message else None
        return Pressed(press.id, press.from_user.id, press.data or "", message_id)
    if query := update.pre_checkout_query:
        payer = query.from_user
        return Checkout(query.id, payer.id, query.invoice_payload, query.currency, query.total_amount, _language(payer))
    if bought := update.purchased_paid_media:
        return Paid(bought.from_user.id, bought.paid_media_payload, None, unlocked=True)
    return None


def read_connection(connection: types.BusinessConnection) -> Connection:
    rights = connection.rights or types.BusinessBotRights(can_reply=connection.can_reply)
    return Connection(
        connection.id, connection.user.id, connection.is_enabled, bool(rights.can_reply), bool(rights.can_read_messages)
    )


def read_statement_line(raw: dict[str, Any]) -> StatementLine:
    # Partners of a kind that aiogram does not know yet must not hide the rest of the page.
    ours = {key: value for key, value in raw.items() if not isinstance(value, dict) or value.get("type") == "user"}
    line = types.StarTransaction.model_validate(ours)
    event: Paid | Refunded | None = None
    if isinstance(payer := line.source, types.TransactionPartnerUser):
        if offer_id := payer.paid_media_payload or payer.invoice_payload:
            event = Paid(payer.user.id, offer_id, line.id, unlocked=bool(payer.paid_media_payload))
    elif "source" not in raw:
        # A refund or a chargeback has the id of the payment that it undoes, whoever is named as its receiver.
        event = Refunded(line.id, None)
    return StatementLine(f"{'in' if 'source' in raw else 'out'}:{line.id}", line.date, event)


def _payment(message: types.Message) -> Paid | Refunded | None:
    if paid := message.successful_payment:
        return Paid(message.chat.id, paid.invoice_payload, paid.telegram_payment_charge_id, unlocked=False)
    if refund := message.refunded_payment:
        return Refunded(refund.telegram_payment_charge_id, refund.invoice_payload)
    return None


def _written(message: types.Message, bot_id: int, *, edited: bool) -> Written | None:
    sender, chat, acting_bot = message.from_user, message.chat, message.sender_business_bot
    kind = next((kind for field, kind in _KINDS.items() if getattr(message, field)), None)
    if kind is None or sender is None or sender.is_bot or chat.type != "private":
        return None
    if chat.id in (bot_id, _TELEGRAM_ITSELF) or (acting_bot and acting_bot.id == bot_id):
        return None
    recording = message.voice or message.video_note
    return Written(
        chat_id=chat.id,
        connection_id=message.business_connection_id,
        message_id=message.message_id,
        sender_id=sender.id,
        sent_at=message.date,
        kind=kind,
        text=message.text or message.caption or "",
        name=chat.first_name,
        language=_language(sender) if sender.id == chat.id else None,
        edited=edited,
        automatic=bool(message.is_from_offline or acting_bot),
        voice_file=recording.file_id if recording else None,
        reply_to=message.reply_to_message.message_id if message.reply_to_message else None,
    )


def _language(user: types.User) -> Language | None:
    languages: dict[str, Language] = {"en": "en", "fr": "fr"}
    return languages.get((user.language_code or "").partition("-")[0])
