"""What the bot tells the creator unasked: alerts, and the morning digest."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from sqlalchemy import func, select

from stagedoor.channels.base import SendRefused, SendUncertain
from stagedoor.channels.splitting import split_text
from stagedoor.channels.telegram.address import Address
from stagedoor.channels.telegram.channel import MESSAGE_LIMIT
from stagedoor.channels.telegram.faults import FAULTS, BadToken, Refusal
from stagedoor.domain.conversation import LIFTED_BY_A_PERSON
from stagedoor.domain.offers import Account
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.sales import format_money
from stagedoor.jobs.transaction import Transaction
from stagedoor.operations.telegram.bot import Bot, bot_of, find_row, label_of, locked_row
from stagedoor.store.creators import StoredCreator
from stagedoor.store.tables import AlertRow, DraftRow, FanRow, MessageRow, OfferRow


async def send_alert(runtime: Runtime, creator: StoredCreator, alert: AlertRow, text: str) -> bool:
    """An alert sink. False only where trying again may help."""
    row = await runtime.read(lambda tx: find_row(tx, creator))
    if row is None or row.owner_id is None:
        return True
    bot = await bot_of(runtime, creator)
    buttons = [bot.button(Phrase("Seen"), f"alert:seen:{alert.pk}")]
    if fan := await runtime.read(lambda tx: tx.session.get(FanRow, alert.fan_pk or 0)):
        text = f"{label_of(fan)}\n{text}"
        if alert.cause in LIFTED_BY_A_PERSON:
            buttons.append(bot.button(Phrase("Lift the flag"), f"lift:{alert.cause}:{fan.pk}"))
        elif alert.cause == "handover":
            buttons.append(bot.button(Phrase("Hand back to the AI"), f"chat:back:{fan.pk}"))
    try:
        await bot.client.say(Address(row.owner_id), split_text(text, MESSAGE_LIMIT)[0], [buttons])
    except FAULTS as fault:
        return isinstance(fault, Refusal | BadToken)
    return True


async def send_digest_if_due(bot: Bot) -> None:
    local = bot.runtime.clock.now().astimezone(bot.creator.zone)
    if bot.settings.digest_hour is None or local.hour < bot.settings.digest_hour:
        return
    row = await bot.runtime.read(lambda tx: find_row(tx, bot.creator))
    if row is None or row.owner_id is None or row.digest_on == local.date():
        return
    # An unclear result or a refusal is not tried again: better one digest missed than a string of them.
    with suppress(SendRefused, SendUncertain):
        await bot.client.say(Address(row.owner_id), bot.words(await digest(bot)))

    def mark(tx: Transaction) -> None:
        locked_row(tx, bot.creator.id).digest_on = local.date()

    await bot.runtime.write(mark)


async def digest(bot: Bot) -> Phrase:
    return await bot.runtime.read(partial(_digest, bot.creator))


def _digest(creator: StoredCreator, tx: Transaction) -> Phrase:
    since, theirs = tx.now - timedelta(days=1), FanRow.creator_pk == creator.pk
    fans = select(func.count()).select_from(FanRow).where(theirs)
    messages = fans.join(MessageRow).where(MessageRow.sent_at > since)
    counts = {
        "received": messages.where(MessageRow.author == "fan"),
        "sent": messages.where(MessageRow.author == "ai"),
        "writers": fans.where(FanRow.last_wrote_at > since),
        "new": fans.where(FanRow.created_at > since, FanRow.last_wrote_at > since),
        "drafts": fans.join(DraftRow).where(DraftRow.status == "pending"),
        "attention": fans.where(FanRow.attention.is_not(None)),
    }
    sold = select(OfferRow).join(FanRow).where(theirs, OfferRow.status == "paid", OfferRow.paid_at > since)
    sales = Account(creator.document, [row.as_offer() for row in tx.session.scalars(sold)], creator.zone, tx.now)
    console = f"{tx.runtime.settings.public_url}/console"
    return Phrase(
        "The last 24 hours\nMessages from fans: {received}\nFans who wrote: {writers} (new: {new})\n"
        "Messages from the AI: {sent}\nSales: {sales} ({total})\n\n"
        "Waiting for you\nDrafts: {drafts}\nConversations that need attention: {attention}\n{link}",
        **{name: tx.session.scalar(query) or 0 for name, query in counts.items()},
        sales=len(sales.offers),
        total=format_money(sales.spent, sales.currency, creator.document.language),
        link=console,
    )
