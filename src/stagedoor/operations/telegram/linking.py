"""Ties the bot to the creator's own Telegram account, which alone may command it or connect it."""

import hashlib
import secrets
from datetime import timedelta

from sqlalchemy import delete

from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.operations.telegram.bot import Bot, faults_as_refusals, locked_row, open_bot
from stagedoor.store.tables.telegram import TelegramBotRow, TelegramCardRow

LINK_PREFIX = "link_"
_LINK_LASTS = timedelta(minutes=15)


async def link_url(runtime: Runtime, creator_id: str, by: str = "api") -> str:
    """Whoever opens it first becomes the bot's owner. A new link cancels the last."""
    bot = await open_bot(runtime, creator_id)
    with faults_as_refusals():
        username = await bot.client.username()
    code = LINK_PREFIX + secrets.token_urlsafe(24)

    def run(tx: Transaction) -> None:
        row = locked_row(tx, creator_id)
        row.link_digest, row.link_until = _digest(code), tx.now + _LINK_LASTS
        tx.audit(by, "make_telegram_link", creator_id)

    await runtime.write(run)
    return f"https://t.me/{username}?start={code}"


async def unlink(runtime: Runtime, creator_id: str, by: str) -> None:
    """The account's Business chats are no longer read either."""

    def run(tx: Transaction) -> None:
        _set_owner(tx, locked_row(tx, creator_id), None)
        tx.audit(by, "unlink_telegram", creator_id)

    await runtime.write(run)


async def claim_link(bot: Bot, code: str, user_id: int) -> bool:
    def run(tx: Transaction) -> bool:
        row = locked_row(tx, bot.creator.id)
        if row.link_digest != _digest(code) or row.link_until is None or row.link_until < tx.now:
            return False
        _set_owner(tx, row, user_id)
        local = tx.now.astimezone(bot.creator.zone)
        if local.hour >= (bot.settings.digest_hour or 0):
            row.digest_on = local.date()
        tx.audit(bot.actor, "link_telegram", bot.creator.id, str(user_id))
        return True

    return await bot.runtime.write(run)


def _set_owner(tx: Transaction, row: TelegramBotRow, owner_id: int | None) -> None:
    if row.owner_id != owner_id:
        row.connection_id, row.can_reply, row.can_read = None, False, False
        tx.session.execute(delete(TelegramCardRow).where(TelegramCardRow.creator_pk == row.creator_pk))
    row.owner_id, row.link_digest, row.link_until = owner_id, None, None
    tx.topics |= {"drafts", f"creator:{row.creator_pk}"}


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()
