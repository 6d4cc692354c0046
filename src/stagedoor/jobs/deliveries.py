"""Turns a stored part into what a channel sends."""

from sqlalchemy import select

from stagedoor.channels.base import Delivery
from stagedoor.channels.splitting import split_text
from stagedoor.jobs.transaction import Chat
from stagedoor.safety.notices import notice
from stagedoor.store.tables import OfferRow, OutboxRow


def delivery_of(chat: Chat, part: OutboxRow) -> Delivery:
    runtime = chat.tx.runtime
    text, offer, file, path = part.text, None, None, None
    if part.voice_file:
        label = notice("voice_label", chat.document, chat.language)
        text = split_text(f"{label}\n{part.text}", chat.channel.caption_limit)[0]
        file, path = runtime.media.fan_path(chat.fan.pk, part.voice_file), voice_path(chat.fan.pk, part.voice_file)
    elif part.offer_id and (row := chat.session.scalar(select(OfferRow).where(OfferRow.id == part.offer_id))):
        offer, path = row.as_offer(), item_path(row)
        file = runtime.media.upload_path(chat.creator.pk, offer.item.file) if offer.item.file else None
    url = runtime.settings.public_url + path if path and path.startswith("/") else path
    return Delivery(part.id, chat.recipient, part.author, part.kind, text, offer, file, url)


def voice_path(fan_pk: int, file: str) -> str:
    return f"/media/voice/{fan_pk}/{file}"


def item_path(row: OfferRow) -> str | None:
    """Where the fan finds an item: a path on this server, or the item's own URL. None while it is locked."""
    offer = row.as_offer()
    if not offer.is_unlocked:
        return None
    return f"/media/items/{row.token}" if offer.item.file else offer.item.url
