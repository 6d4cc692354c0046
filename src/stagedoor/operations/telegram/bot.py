"""One creator's bot, and its row."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from sqlalchemy import delete, literal, select, update

from stagedoor.channels.splitting import split_text
from stagedoor.channels.telegram.address import BOT_CHAT_PREFIX, CHANNEL, Address
from stagedoor.channels.telegram.buttons import Button, Keyboard
from stagedoor.channels.telegram.channel import MESSAGE_LIMIT, TelegramChannel
from stagedoor.channels.telegram.faults import FAULTS
from stagedoor.domain.channel_settings import TelegramSettings
from stagedoor.domain.errors import Refused
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.language.translations import translate
from stagedoor.store.creators import StoredCreator
from stagedoor.store.database import insert
from stagedoor.store.tables import AlertRow, FanRow, MessageRow
from stagedoor.store.tables.telegram import TelegramBotRow, TelegramCardRow

if TYPE_CHECKING:
    from stagedoor.channels.telegram.client import Client


@dataclass(frozen=True)
class Bot:
    runtime: Runtime
    creator: StoredCreator
    settings: TelegramSettings
    client: "Client"

    @property
    def actor(self) -> str:
        """Who acts from the creator's own chat, for notes and the audit log."""
        return f"{self.creator.document.name} (Telegram)"

    def words(self, phrase: Phrase) -> str:
        return translate(phrase, self.creator.document.language)

    def button(self, label: Phrase, data: str) -> Button:
        return Button(self.words(label), data)

    async def owner_id(self) -> int | None:
        row = await self.runtime.read(lambda tx: find_row(tx, self.creator))
        return row.owner_id if row else None

    async def tell(self, chat_id: int, phrase: Phrase, keyboard: Keyboard = ()) -> None:
        """Answer the creator. What they asked for is done whether or not this reaches them."""
        with suppress(*FAULTS):
            await self.client.say(Address(chat_id), split_text(self.words(phrase), MESSAGE_LIMIT)[0], keyboard)


def settings_of(creator: StoredCreator) -> TelegramSettings | None:
    settings = creator.document.channels.telegram
    return settings if settings and settings.token else None


async def bot_of(runtime: Runtime, creator: StoredCreator) -> Bot:
    if (settings := settings_of(creator)) is None:
        raise Refused(Phrase("Telegram is not set up for this creator. Add the bot's token first."))
    return Bot(runtime, creator, settings, await cast("TelegramChannel", runtime.channels[CHANNEL]).client(settings))


async def open_bot(runtime: Runtime, creator_id: str) -> Bot:
    return await bot_of(runtime, await runtime.read(lambda tx: tx.creator(creator_id)))


@contextmanager
def faults_as_refusals() -> Iterator[None]:
    """For a person who is waiting for the outcome."""
    try:
        yield
    except FAULTS as fault:
        raise Refused(fault.message) from None


def find_row(tx: Transaction, creator: StoredCreator) -> TelegramBotRow | None:
    row, settings = tx.session.get(TelegramBotRow, creator.pk), settings_of(creator)
    return row if row and settings and row.bot_id == settings.bot_id else None


def locked_row(tx: Transaction, creator_id: str) -> TelegramBotRow:
    """Made on first use, and afresh when the token is another bot's."""
    creator = tx.creator(creator_id)
    settings = settings_of(creator)
    fresh = {"creator_pk": creator.pk, "bot_id": settings.bot_id if settings else 0}
    tx.session.execute(insert(tx.session, TelegramBotRow).on_conflict_do_nothing(), fresh)
    row = tx.session.get_one(TelegramBotRow, creator.pk, with_for_update=True)
    if settings and row.bot_id != settings.bot_id:
        _leave_bot(tx, row)
        row = TelegramBotRow(**fresh)
        tx.session.add(row)
    return row


def _leave_bot(tx: Transaction, row: TelegramBotRow) -> None:
    # A new bot numbers its messages from 1 again, and they must not pass for repeats.
    fans = select(FanRow.pk).where(FanRow.creator_pk == row.creator_pk, FanRow.id.startswith(BOT_CHAT_PREFIX))
    renamed = literal(f"{row.bot_id}-").concat(MessageRow.id)
    tx.session.execute(update(MessageRow).where(MessageRow.fan_pk.in_(fans)).values(id=renamed))
    tx.session.execute(delete(TelegramCardRow).where(TelegramCardRow.creator_pk == row.creator_pk))
    tx.session.delete(row)
    tx.session.flush()


def raise_alert(tx: Transaction, creator_pk: int, message: Phrase) -> None:
    """For news that is told once, and must not be held back because another alert about the channel is recent."""
    tx.session.add(AlertRow(creator_pk=creator_pk, cause="channel", message=message, raised_at=tx.now, send_at=tx.now))
    tx.topics |= {"alerts", f"creator:{creator_pk}"}


def label_of(fan: FanRow) -> str:
    return f"{' '.join(fan.name.split())} ({fan.id})" if fan.name else fan.id
