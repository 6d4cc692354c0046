"""Puts a delivery into the one Telegram message that can carry it."""

import asyncio
import re
from pathlib import Path
from typing import Any

from aiogram import methods, types
from aiogram.methods.base import TelegramMethod

from stagedoor.channels.base import Delivery, SendPostponed, SendRefused, SendUncertain
from stagedoor.channels.splitting import split_text
from stagedoor.channels.telegram.address import Address
from stagedoor.channels.telegram.buttons import Button, answers_to
from stagedoor.channels.telegram.client import Client
from stagedoor.channels.telegram.faults import Refusal
from stagedoor.channels.telegram.files import Form, form_of
from stagedoor.domain.offers import Offer
from stagedoor.domain.phrase import Phrase
from stagedoor.language.translations import translate
from stagedoor.safety.notices import notice

_UPLOAD_SECONDS = 300
_TITLE_LIMIT, _DESCRIPTION_LIMIT = 32, 255
_METHODS: dict[str, type[TelegramMethod[Any]]] = {
    "photo": methods.SendPhoto,
    "video": methods.SendVideo,
    "audio": methods.SendAudio,
    "document": methods.SendDocument,
    "voice": methods.SendVoice,
}


async def send(client: Client, to: Address, delivery: Delivery) -> str:
    try:
        return str(await _send(client, to, delivery))
    except Refusal:
        if not (to.connection_id and delivery.offer and delivery.offer.status == "paid"):
            raise
    # A payment may not reopen the 24-hour window. The fan paid the bot, so its own chat is the other way to them.
    return f"bot-{await _send(client, Address(to.chat_id), delivery)}"


async def _send(client: Client, to: Address, delivery: Delivery) -> int:
    offer, text = delivery.offer, delivery.text
    if offer:
        if offer.item.file and delivery.file is None:
            raise SendRefused(Phrase("The file of “{item}” is missing.", item=offer.item.id))
        form = await asyncio.to_thread(form_of, delivery.file) if delivery.file else None
        return await (_deliver if offer.is_unlocked else _offer)(client, to, delivery, offer, form)
    if delivery.kind == "voice":
        return await _voice(client, to, delivery)
    if delivery.author == "operator":
        text = f"[{notice('team_label', delivery.to.creator, delivery.to.language)}]\n{text}"
    return await client.say(to, text, answers_to(delivery))


async def _voice(client: Client, to: Address, delivery: Delivery) -> int:
    try:
        if delivery.file:
            return await _media(client, to, "voice", _upload(delivery.file, "voice.ogg"), delivery.text)
    except Refusal as refusal:
        if not refusal.says("voice_messages_forbidden", "restricted receiving"):
            raise
    label = notice("voice_label", delivery.to.creator, delivery.to.language)
    return await client.say(to, delivery.text.removeprefix(label).strip())


async def _deliver(client: Client, to: Address, delivery: Delivery, offer: Offer, form: Form | None) -> int:
    item = offer.item
    if delivery.file and form:
        return await _media(client, to, form, _upload(delivery.file, item.file), delivery.text)
    if item.kind == "photo" and item.url:
        return await _media(client, to, "photo", item.url, delivery.text)
    return await client.say(to, f"{delivery.text}\n{item.url or ''}".strip())


async def _offer(client: Client, to: Address, delivery: Delivery, offer: Offer, form: Form | None) -> int:
    stars = offer.item.stars
    if stars is None or offer.status != "offered":
        raise SendRefused(Phrase("“{item}” has no price in Stars, or has been refunded.", item=offer.item.id))
    if delivery.file and form in ("photo", "video"):
        media = types.InputPaidMediaPhoto if form == "photo" else types.InputPaidMediaVideo
        method = methods.SendPaidMedia(
            chat_id=to.chat_id,
            business_connection_id=to.connection_id,
            star_count=stars,
            media=[media(media=_upload(delivery.file, offer.item.file))],
            payload=offer.id,
            caption=delivery.text,
            # A forwarded copy could be bought by someone who is not this fan.
            protect_content=True,
        )
        return int((await client.call(method, _UPLOAD_SECONDS))["message_id"])
    label = translate(Phrase("Buy for {stars} ⭐", stars=stars), delivery.to.language)
    return await client.say(to, delivery.text, [[Button(label, url=await _invoice_link(client, offer, stars))]])


async def _invoice_link(client: Client, offer: Offer, stars: int) -> str:
    """A link, because `sendInvoice` takes no Business connection. It is the bot's own, so the bot can refund it."""
    title = _shortened(offer.item.description, _TITLE_LIMIT)
    method = methods.CreateInvoiceLink(
        title=title,
        description=_shortened(offer.item.description, _DESCRIPTION_LIMIT),
        payload=offer.id,
        currency="XTR",
        prices=[types.LabeledPrice(label=title, amount=stars)],
    )
    try:
        return str(await client.call(method))
    except SendUncertain as error:
        raise SendPostponed(error.message) from None  # The fan has seen nothing yet.


async def _media(client: Client, to: Address, form: str, file: types.InputFile | str, caption: str) -> int:
    fields: dict[str, Any] = {"chat_id": to.chat_id, "business_connection_id": to.connection_id, "caption": caption}
    return int((await client.call(_METHODS[form](**fields, **{form: file}), _UPLOAD_SECONDS))["message_id"])


def _upload(file: Path, name: str | None) -> types.InputFile:
    # aiogram puts the name into a header as it is.
    return types.FSInputFile(file, re.sub(r'["\\;]', "_", name or file.name))


def _shortened(text: str, limit: int) -> str:
    first, *rest = split_text(" ".join(text.split()), limit - 1)
    return f"{first}…" if rest else first
