"""The Business connection. Anyone can connect any bot to their account, so only the linked owner's counts."""

from sqlalchemy import select

from stagedoor.channels.telegram.address import CHANNEL
from stagedoor.channels.telegram.events import Connection
from stagedoor.channels.telegram.faults import Refusal
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.attention import alert_creator
from stagedoor.jobs.transaction import Transaction
from stagedoor.operations.telegram.bot import Bot, find_row, locked_row, raise_alert
from stagedoor.operations.telegram.state import CANNOT_REPLY
from stagedoor.store.tables import FanRow


async def own_connection(bot: Bot, connection_id: str) -> Connection | None:
    """None if it is someone else's, or has ended. Telegram is asked about one whose update we never saw."""
    row = await bot.runtime.read(lambda tx: find_row(tx, bot.creator))
    if row and row.owner_id and row.connection_id == connection_id:
        return Connection(connection_id, row.owner_id, True, row.can_reply, row.can_read)
    try:
        connection = await bot.client.connection(connection_id)
    except Refusal:
        return None
    return connection if await note_connection(bot, connection) else None


async def note_connection(bot: Bot, connection: Connection) -> bool:
    """Whether it is the owner's, and enabled."""

    def run(tx: Transaction) -> bool:
        row = locked_row(tx, bot.creator.id)
        if row.owner_id is None and connection.enabled:
            unlinked = Phrase("An account has connected the bot, and is ignored. If it is yours, link it first.")
            alert_creator(tx, row.creator_pk, "channel", unlinked)
        if connection.owner_id != row.owner_id:
            return False
        tx.topics.add(f"creator:{row.creator_pk}")
        if not connection.enabled:
            if row.connection_id == connection.id:
                row.connection_id, row.can_reply, row.can_read = None, False, False
                raise_alert(tx, row.creator_pk, Phrase("The bot was disconnected from your Telegram account."))
            return False
        if not connection.can_reply and (row.can_reply or row.connection_id is None):
            raise_alert(tx, row.creator_pk, CANNOT_REPLY)
        row.connection_id, row.can_reply, row.can_read = connection.id, connection.can_reply, connection.can_read
        _readdress(tx, row.creator_pk, connection)
        return True

    return await bot.runtime.write(run)


def _readdress(tx: Transaction, creator_pk: int, connection: Connection) -> None:
    """The id may change on reconnecting, and what waits to be sent needs the new one."""
    fans = select(FanRow).where(FanRow.creator_pk == creator_pk, FanRow.channel == CHANNEL)
    for fan in tx.session.scalars(fans.order_by(FanRow.pk).with_for_update()):
        if fan.address.get("connection_id"):
            fan.address = fan.address | {"connection_id": connection.id, "can_read": connection.can_read}
