"""The Telegram channel."""

import asyncio
from collections.abc import Mapping
from datetime import timedelta
from importlib import import_module
from typing import TYPE_CHECKING, Any

from stagedoor.channels.base import Channel, Delivery, Recipient, SendRefused
from stagedoor.channels.telegram.address import Address, address_of
from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.channel_settings import TelegramSettings
from stagedoor.domain.conversation import Kind
from stagedoor.domain.creator import Creator
from stagedoor.domain.phrase import Phrase

if TYPE_CHECKING:
    from stagedoor.channels.telegram.client import Client

MESSAGE_LIMIT = 4_096
BUSINESS_WINDOW = timedelta(hours=24)
_ROOM_FOR_TEAM_LABEL = 430
_ACTIONS = {"photo": "upload_photo", "voice": "record_voice"}


class TelegramChannel(Channel):
    drops_repeats = False
    text_limit = MESSAGE_LIMIT - _ROOM_FOR_TEAM_LABEL
    caption_limit = 1_024

    def __init__(self) -> None:
        self._clients: dict[tuple[str, str], Client] = {}

    async def client(self, settings: TelegramSettings) -> "Client":
        key = settings.secret, settings.api_url
        if key not in self._clients:
            # In a thread, so that the first creator to add Telegram does not freeze everyone else's chats.
            await asyncio.to_thread(import_module, "stagedoor.channels.telegram.sending")
            from stagedoor.channels.telegram.client import Client

            self._clients.setdefault(key, Client(settings))
        return self._clients[key]

    async def send(self, delivery: Delivery) -> str:
        client, address = await self._reach(delivery.to)
        from stagedoor.channels.telegram.sending import send

        return await send(client, address, delivery)

    def reply_window(self, address: Mapping[str, Any]) -> timedelta | None:
        # A fan with no address yet comes from an export of the creator's own chats.
        return None if address.get("chat_id") and not address.get("connection_id") else BUSINESS_WINDOW

    def carries(self, item: CatalogueItem, creator: Creator) -> bool:
        return item.kind == "photo" or item.stars is not None

    async def show_typing(self, to: Recipient, kind: Kind) -> None:
        client, address = await self._reach(to)
        await client.show_action(address, _ACTIONS.get(kind, "typing"))

    async def mark_read(self, to: Recipient, message_id: str) -> None:
        client, address = await self._reach(to)
        if address.connection_id and address.can_read:
            await client.mark_read(address.chat_id, address.connection_id, int(message_id))

    async def close(self) -> None:
        while self._clients:
            await self._clients.popitem()[1].close()

    async def _reach(self, to: Recipient) -> tuple["Client", Address]:
        settings = to.creator.channels.telegram
        if settings is None or settings.token is None:
            raise SendRefused(Phrase("Telegram is not set up for this creator. Add the bot's token first."))
        if "chat_id" not in to.address:
            raise SendRefused(Phrase("This fan has not written since the bot was connected, so it cannot reach them."))
        address = address_of(to.address)
        if address.chat_id in settings.leave_out:
            raise SendRefused(Phrase("This contact is left out."))
        if address.blocked:
            raise SendRefused(Phrase("This person has blocked the bot, or has never started it."))
        return await self.client(settings), address
