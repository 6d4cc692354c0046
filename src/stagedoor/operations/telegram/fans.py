"""What happens in a fan's chat: messages both ways, commands, buttons and blocks."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial

from stagedoor.channels.base import Incoming, SendRefused
from stagedoor.channels.telegram.address import CHANNEL, Address, address_of, fan_id_of, fan_ids_of
from stagedoor.channels.telegram.events import Blocked, Deleted, Pressed, Written
from stagedoor.channels.telegram.faults import FAULTS
from stagedoor.domain.conversation import STOPPING_FLAGS, Author
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.control import stop_everything
from stagedoor.jobs.edits import delete_messages, edit_message
from stagedoor.jobs.erasure import BY_THE_FAN, erase
from stagedoor.jobs.fan_commands import asks_to_be_forgotten
from stagedoor.jobs.inbox import receive
from stagedoor.jobs.records import add_message, add_note, settle_waiting
from stagedoor.jobs.screening import restore_flags
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.language.translations import translate
from stagedoor.operations.telegram.bot import Bot
from stagedoor.operations.telegram.commands import COMMANDS, pay_support
from stagedoor.operations.telegram.connections import own_connection
from stagedoor.operations.telegram.consent import agree, ask_consent_once, consent_of, withdraw
from stagedoor.store.messages import find_message
from stagedoor.store.tables import MessageRow

_BOT_NAME = re.compile(r"^(/\w+)@\w+")
_START = re.compile(r"/start(?: [\w-]{1,64})?")
_CONFIRMS_ERASURE = re.compile(r"/(?:forget|oublier) (?:yes|oui)")
_DOWNLOAD_PAUSES = (0, 1, 3)


async def take_message(bot: Bot, message: Written) -> None:
    address = Address(message.chat_id)
    if message.connection_id:
        if (connection := await own_connection(bot, message.connection_id)) is None:
            return
        address = Address(message.chat_id, connection.id, connection.can_read)
    fan_id = fan_id_of(message.chat_id, business=message.connection_id is not None)
    if message.edited:
        await edit_message(bot.runtime, bot.creator.id, fan_id, str(message.message_id), message.text)
        return
    chat = await bot.runtime.write(partial(_meet, bot, fan_id, address, message))
    if chat is None:
        return
    if message.sender_id == message.chat_id:
        await _from_fan(bot, chat, message)
    elif message.automatic:
        await _record(bot, fan_id, message, "creator", lambda _: None)
    else:
        await receive(bot.runtime, _incoming(chat, message, message.text, None))


async def take_deletion(bot: Bot, deleted: Deleted) -> None:
    if await own_connection(bot, deleted.connection_id):
        ids = [str(message_id) for message_id in deleted.message_ids]
        await delete_messages(bot.runtime, bot.creator.id, fan_id_of(deleted.chat_id, business=True), ids)


async def take_block(bot: Bot, event: Blocked) -> None:
    def run(tx: Transaction) -> None:
        chat = tx.find_chat(bot.creator.id, fan_id_of(event.chat_id, business=False))
        if chat is None or chat.fan.address.get("blocked") == event.blocked:
            return
        chat.fan.address = chat.fan.address | {"blocked": event.blocked}
        note = Phrase("The fan blocked the bot.") if event.blocked else Phrase("The fan unblocked the bot.")
        add_note(chat, note)
        if event.blocked:
            stop_everything(chat, note)
            settle_waiting(chat, "left", note)

    await bot.runtime.write(run)


async def take_answer(bot: Bot, press: Pressed) -> None:
    """In a Business chat the creator sees the fan's buttons too. Only the fan's own press counts."""
    answer, _, fan_id = press.data.removeprefix("fan:").partition(":")
    await bot.client.acknowledge(press.query_id)
    if fan_id not in fan_ids_of(press.user_id):
        return

    def run(tx: Transaction) -> Chat | None:
        chat = tx.find_chat(bot.creator.id, fan_id)
        if chat and answer in ("agree", "withdraw"):
            (agree if answer == "agree" else withdraw)(chat)
        return chat

    if (chat := await bot.runtime.write(run)) is None:
        return
    if answer == "erase":
        await _erase(bot, chat)
    if press.message_id:
        await bot.client.remove_buttons(address_of(chat.fan.address), press.message_id)


def _meet(bot: Bot, fan_id: str, address: Address, message: Written, tx: Transaction) -> Chat | None:
    """Settle the fan's address and consent before any job can start. None for a message that we already have."""
    chat = tx.chat_or_new(bot.creator.id, fan_id)
    chat.reschedule = False
    if find_message(tx.session, chat.fan.pk, str(message.message_id)):
        return None
    fan = chat.fan
    fan.channel, fan.address = CHANNEL, fan.address | asdict(address)
    fan.name, fan.language = fan.name or message.name, fan.language or message.language
    consent_of(chat)
    return chat


async def _from_fan(bot: Bot, chat: Chat, message: Written) -> None:
    text = _BOT_NAME.sub(r"\1", message.text)
    command, fan_id = " ".join(text.lower().split()), chat.fan.id
    can_ask = chat.mode != "off" and not chat.stopped
    if _CONFIRMS_ERASURE.fullmatch(command) or (asks_to_be_forgotten(command) and not can_ask):
        await _erase(bot, chat)
        return
    if _START.fullmatch(command):
        text = command = "/start"
    if (action := COMMANDS.get(command)) and not (command == "/start" and chat.flags & STOPPING_FLAGS):
        await _record(bot, fan_id, message, "fan", action)
        return
    if not await receive(bot.runtime, _incoming(chat, message, text, await _recording(bot, message))):
        return

    def follow(tx: Transaction) -> None:
        if chat := tx.find_chat(bot.creator.id, fan_id):
            chat.reschedule = False
            # With words after it, the command has been screened like any message.
            (pay_support if command.startswith("/paysupport ") else ask_consent_once)(chat)

    await bot.runtime.write(follow)


def _incoming(chat: Chat, message: Written, text: str, audio: bytes | None) -> Incoming:
    return Incoming(
        creator_id=chat.creator.id,
        fan_id=chat.fan.id,
        channel=CHANNEL,
        id=str(message.message_id),
        text=text,
        author="fan" if message.sender_id == message.chat_id else "creator",
        kind=message.kind,
        sent_at=message.sent_at,
        audio=audio,
        address=chat.fan.address,
        language=chat.fan.language,
        needs_consent=True,
    )


async def _recording(bot: Bot, message: Written) -> bytes | None:
    """Without it, the message is still stored, and the fan is asked to write instead."""
    for pause in _DOWNLOAD_PAUSES if message.voice_file else ():
        await asyncio.sleep(pause)
        try:
            return await bot.client.download(message.voice_file or "")
        except FAULTS as fault:
            if isinstance(fault, SendRefused):
                break
    return None


async def _record(bot: Bot, fan_id: str, message: Written, author: Author, then: Callable[[Chat], None]) -> None:
    """Store a message that starts no job and no takeover."""

    def run(tx: Transaction) -> None:
        chat, message_id = tx.find_chat(bot.creator.id, fan_id), str(message.message_id)
        if chat and not find_message(tx.session, chat.fan.pk, message_id):
            row = MessageRow(id=message_id, author=author, kind=message.kind, text=message.text)
            row.sent_at, row.fate = min(message.sent_at, tx.now), "answered" if author == "fan" else None
            add_message(chat, row)
            if author == "fan":
                restore_flags(chat)
            then(chat)

    await bot.runtime.write(run)


async def _erase(bot: Bot, chat: Chat) -> None:
    await erase(bot.runtime, bot.creator.id, chat.fan.id, by=BY_THE_FAN, missing_ok=True)
    if chat.mode != "off" and not chat.stopped:
        # Not through the outbox, which would need a record of the fan.
        done = Phrase("Done: this conversation is erased on our side. You can delete your own copy in Telegram.")
        with suppress(*FAULTS):
            await bot.client.say(address_of(chat.fan.address), translate(done, chat.language))
