"""Whether a creator's bot works, and why not."""

from typing import Literal

from pydantic import BaseModel

from stagedoor.channels.telegram.faults import FAULTS
from stagedoor.domain.conversation import Language
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.attention import alert_creator
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.language.translations import translate
from stagedoor.operations.creators import get_creator
from stagedoor.operations.telegram.bot import bot_of, find_row, locked_row, settings_of
from stagedoor.store.tables import LeaseRow

State = Literal["off", "stopped", "starting", "running", "failing"]

CANNOT_REPLY = Phrase("The bot may not reply on your account. Allow it under Chatbots in Telegram's settings.")


class TelegramStatus(BaseModel):
    state: State
    problem: str | None = None
    bot_username: str | None = None
    updates: Literal["polling", "webhook"] | None = None
    owner_linked: bool = False
    business_connected: bool = False
    business_can_reply: bool = False
    business_can_read: bool = False


def lease_name(creator_pk: int) -> str:
    return f"telegram:{creator_pk}"


async def status(runtime: Runtime, creator_id: str, language: Language = "en") -> TelegramStatus:
    """From the database alone. `stopped` means that no process is running the bot."""

    def run(tx: Transaction) -> TelegramStatus:
        creator = tx.creator(creator_id)
        if (settings := settings_of(creator)) is None:
            return TelegramStatus(state="off")
        row, lease = find_row(tx, creator), tx.session.get(LeaseRow, lease_name(creator.pk))
        state: State = "starting" if lease and lease.until >= tx.now else "stopped"
        if row is None:
            return TelegramStatus(state=state, updates=settings.updates)
        problem = row.problem or (CANNOT_REPLY if row.connection_id and not row.can_reply else None)
        if state == "starting" and (problem or row.username):
            state = "failing" if problem else "running"
        return TelegramStatus(
            state=state,
            problem=translate(problem, language) if problem else None,
            bot_username=row.username,
            updates=settings.updates,
            owner_linked=row.owner_id is not None,
            business_connected=row.connection_id is not None,
            business_can_reply=row.can_reply,
            business_can_read=row.can_read,
        )

    return await runtime.read(run)


async def check_bot(runtime: Runtime, creator_id: str) -> Phrase | None:
    """Ask Telegram about the token. Gives what is wrong, or None, also for a creator without Telegram."""
    creator = await get_creator(runtime, creator_id)
    try:
        if settings_of(creator):
            await (await bot_of(runtime, creator)).client.username()
    except FAULTS as fault:
        return fault.message
    return None


async def report(runtime: Runtime, creator_id: str, problem: Phrase | None, *, alert: bool = False) -> None:
    """Record what keeps the bot from receiving, or with None that nothing does."""

    def run(tx: Transaction) -> None:
        row = locked_row(tx, creator_id)
        row.problem = problem
        tx.topics.add(f"creator:{row.creator_pk}")
        if problem and alert:
            message = Phrase("The Telegram bot is not receiving messages. {reason}", reason=problem)
            alert_creator(tx, row.creator_pk, "channel", message)

    await runtime.write(run)
