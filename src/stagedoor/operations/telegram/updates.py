"""Acts on each update once, and on one chat's updates in order."""

import asyncio
import logging
from datetime import timedelta
from itertools import count
from typing import Any
from weakref import WeakValueDictionary

from sqlalchemy import delete
from sqlalchemy.exc import OperationalError

from stagedoor.channels.base import SendPostponed, SendUncertain
from stagedoor.channels.telegram import events
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.attention import alert_creator
from stagedoor.jobs.transaction import Transaction
from stagedoor.operations.telegram import fans, owner, stars
from stagedoor.operations.telegram.bot import Bot, open_bot
from stagedoor.operations.telegram.connections import note_connection
from stagedoor.operations.telegram.linking import LINK_PREFIX, claim_link
from stagedoor.store.database import insert
from stagedoor.store.tables.telegram import TelegramUpdateRow

log = logging.getLogger(__name__)

PASSING = (OperationalError, SendPostponed, SendUncertain)
"""The database or Telegram is away. The update must come round again."""
RETRY_SECONDS = 1.0
_LONGEST_PAUSE_SECONDS = 30
_ATTEMPTS = 3
# Telegram keeps an update for a day, and may reuse its id after a quiet week.
_REMEMBERED_FOR = timedelta(days=2)

_turns: WeakValueDictionary[tuple[int, object], asyncio.Lock] = WeakValueDictionary()


async def take_update(bot: Bot, update: dict[str, Any], *, patient: bool) -> None:
    """Once this returns, Telegram may forget the update. Raises one of `PASSING` unless `patient`, which waits."""
    try:
        event = bot.client.read(update)
    except ValueError:
        log.warning("Telegram update %s could not be read", update["update_id"])
        await _give_up(bot)
        return
    if event is None:
        return
    # Nothing is awaited before the turn is taken, so turns go in the order of arrival.
    async with _turns.setdefault((bot.settings.bot_id, _lane(event)), asyncio.Lock()):
        failures = 0
        for attempt in count():
            try:
                await _once(await open_bot(bot.runtime, bot.creator.id), update["update_id"], event)
                return
            except PASSING:
                if not patient:
                    raise
            except Exception:
                log.exception("Telegram update %s failed", update["update_id"])
                if (failures := failures + 1) == _ATTEMPTS:
                    await _give_up(bot)
                    return
            await asyncio.sleep(min(RETRY_SECONDS * (attempt + 1), _LONGEST_PAUSE_SECONDS))


async def forget_old_updates(bot: Bot) -> None:
    old = delete(TelegramUpdateRow).where(TelegramUpdateRow.seen_at < bot.runtime.clock.now() - _REMEMBERED_FOR)
    await bot.runtime.write(lambda tx: tx.session.execute(old))


def _lane(event: events.Event) -> object:
    match event:
        case events.Written() | events.Deleted() | events.Blocked():
            return event.chat_id
        case events.Pressed():
            return event.user_id
        case events.Checkout():
            return event.query_id  # It cannot wait behind a voice note.
        case events.Connection():
            return "connection"
    return "payment"


async def _once(bot: Bot, update_id: int, event: events.Event) -> None:
    key = {"bot_id": bot.settings.bot_id, "update_id": update_id}
    seen = await bot.runtime.read(lambda tx: tx.session.get(TelegramUpdateRow, key))
    if seen and seen.seen_at >= bot.runtime.clock.now() - _REMEMBERED_FOR:
        return
    await _act(bot, event)

    def remember(tx: Transaction) -> None:
        entry = insert(tx.session, TelegramUpdateRow).values(**key, seen_at=tx.now)
        tx.session.execute(entry.on_conflict_do_update(index_elements=list(key), set_={"seen_at": tx.now}))

    await bot.runtime.write(remember)


async def _act(bot: Bot, event: events.Event) -> None:
    match event:
        case events.Written():
            await _take_message(bot, event)
        case events.Deleted():
            await fans.take_deletion(bot, event)
        case events.Blocked():
            await fans.take_block(bot, event)
        case events.Connection():
            await note_connection(bot, event)
        case events.Checkout():
            await stars.answer_checkout(bot, event)
        case events.Paid() | events.Refunded():
            await stars.take_payment(bot, event)
        case events.Pressed() if event.data.startswith("fan:"):
            await fans.take_answer(bot, event)
        case events.Pressed() if event.user_id == await bot.owner_id():
            await owner.take_owner_press(bot, event)
        case events.Pressed():
            await bot.client.acknowledge(event.query_id)


async def _take_message(bot: Bot, message: events.Written) -> None:
    to_the_bot = message.connection_id is None
    if to_the_bot and message.text.startswith(f"/start {LINK_PREFIX}"):
        linked = await claim_link(bot, message.text.split()[1], message.chat_id)
        expired = Phrase("This link has expired or has been used. Make a new one in the console.")
        await bot.tell(message.chat_id, owner.HELP if linked else expired)
    elif message.chat_id == await bot.owner_id():
        if to_the_bot and not message.edited:
            await owner.take_owner_message(bot, message)
    elif message.chat_id not in bot.settings.leave_out:
        await fans.take_message(bot, message)


async def _give_up(bot: Bot) -> None:
    """One bad update must not hold up everyone else's for ever."""
    message = Phrase("A Telegram update could not be handled, so a message may be missing. Look at the server's log.")
    await bot.runtime.write(lambda tx: alert_creator(tx, bot.creator.pk, "channel", message))
