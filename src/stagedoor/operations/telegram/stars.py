"""Sales in Telegram Stars: checkout, payment, refund, and checking them against the bot's statement."""

from contextlib import suppress
from functools import partial

from sqlalchemy import ColumnElement, select

from stagedoor.channels.telegram.address import CHANNEL, address_of, fan_ids_of
from stagedoor.channels.telegram.events import Checkout, Paid, Refunded, StatementLine
from stagedoor.channels.telegram.faults import FAULTS
from stagedoor.domain.errors import Refused
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.states import WINDOW_MARGIN
from stagedoor.jobs.progress import situation
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.sales import account_of, find_offer, is_on_sale, record_payment, record_refund
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.language.translations import translate
from stagedoor.operations.telegram.bot import Bot, faults_as_refusals, open_bot, raise_alert
from stagedoor.operations.views import OfferView
from stagedoor.store.database import insert
from stagedoor.store.tables import FanRow, OfferRow
from stagedoor.store.tables.telegram import TelegramTransactionRow

_PAGE = 100
_UNAVAILABLE = Phrase("This offer is no longer available. You have not been charged.")


def statement_topic(creator_pk: int) -> str:
    return f"stars:{creator_pk}"


async def answer_checkout(bot: Bot, checkout: Checkout) -> None:
    def look(tx: Transaction) -> str | None:
        found = _offer(bot, tx, OfferRow.id == checkout.offer_id)
        if found is None or found[0].fan.id not in fan_ids_of(checkout.user_id):
            return translate(_UNAVAILABLE, checkout.language or bot.creator.document.language)
        objection = _why_not(bot, *found, checkout)
        return translate(objection, found[0].language) if objection else None

    objection = await bot.runtime.read(look)
    # An answer that fails or comes late cancels the payment, and the fan can press again.
    with suppress(*FAULTS):
        await bot.client.answer_checkout(checkout.query_id, objection)


async def take_payment(bot: Bot, event: Paid | Refunded) -> None:
    def run(tx: Transaction) -> None:
        _apply(bot, tx, event)
        tx.topics.add(statement_topic(bot.creator.pk))

    await bot.runtime.write(run)


async def reconcile(bot: Bot) -> None:
    """Apply the lines of the statement that no update told us about, and learn the ids of paid-media payments."""
    ours = TelegramTransactionRow.creator_pk == bot.creator.pk, TelegramTransactionRow.bot_id == bot.settings.bot_id
    known = await bot.runtime.read(lambda tx: set(tx.session.scalars(select(TelegramTransactionRow.key).where(*ours))))
    new: dict[str, StatementLine] = {}
    # New lines are at the start or at the end, whichever way Telegram orders them.
    for offset in dict.fromkeys((0, len(known))):
        while True:
            page = await bot.client.statement(offset, _PAGE)
            unseen = {line.key: line for line in page if line.key not in known and line.key not in new}
            new |= unseen
            offset += len(page)
            if len(page) < _PAGE or not unseen:
                break
    for line in sorted(new.values(), key=lambda line: (line.at, isinstance(line.event, Refunded))):
        await bot.runtime.write(partial(_enter, bot, line))


async def refund_stars(
    runtime: Runtime, creator_id: str, fan_id: str, offer_id: str, by: str, payment_id: str | None = None
) -> OfferView:
    """Give the Stars back and record it. `payment_id` names a second payment for the same offer, which stays paid."""

    def look(tx: Transaction) -> tuple[Chat, OfferRow]:
        chat = tx.chat(creator_id, fan_id)
        return chat, find_offer(chat, offer_id)

    chat, row = await runtime.read(look)
    if chat.fan.channel != CHANNEL or "chat_id" not in chat.fan.address:
        raise Refused(Phrase("This fan is not on Telegram, so there are no Stars to refund."))
    if row.status not in ("paid", "refunded"):
        raise Refused(Phrase("This offer was not paid, so there is nothing to refund."))
    bot = await open_bot(runtime, creator_id)
    with faults_as_refusals():
        if not (payment_id or row.payment_id):
            await reconcile(bot)
            chat, row = await runtime.read(look)
        if not (charge_id := payment_id or row.payment_id):
            raise Refused(Phrase("The bot's Stars statement shows no payment for this offer yet."))
        await bot.client.refund(address_of(chat.fan.address).chat_id, charge_id)

    def run(tx: Transaction) -> OfferView:
        chat, row = look(tx)
        if row.payment_id == charge_id:
            record_refund(chat, row)
        chat.audit(by, "refund_stars", row.item["id"])
        return OfferView.of(row)

    return await runtime.write(run)


def _why_not(bot: Bot, chat: Chat, row: OfferRow, checkout: Checkout) -> Phrase | None:
    item, account = row.as_offer().item, account_of(chat)
    if any(offer.item.id == item.id and offer.is_unlocked for offer in account.offers):
        return Phrase("You already have this. You have not been charged again.")
    if (
        row.status != "offered"
        or (checkout.currency, checkout.amount) != ("XTR", item.stars)
        or chat.stopped
        or chat.flags & {"minor", "crisis", "hardship"}
        or checkout.user_id in bot.settings.leave_out
        or not is_on_sale(chat, item)
    ):
        return _UNAVAILABLE
    if account.why_not(item):
        return Phrase("This would take you past your monthly limit. You have not been charged.")
    if (closes := situation(chat).state.window_closes) and closes - WINDOW_MARGIN <= chat.now:
        return Phrase("Send a message in the chat first, so that your purchase can be delivered. Then try again.")
    return None


def _offer(bot: Bot, tx: Transaction, which: ColumnElement[bool]) -> tuple[Chat, OfferRow] | None:
    query = select(OfferRow.fan_pk, OfferRow.id).join(FanRow).where(which, FanRow.creator_pk == bot.creator.pk)
    found = tx.session.execute(query).first()
    # The row is read once the fan is locked, so that two reports of one payment take turns.
    chat = tx.chat_by_pk(found.fan_pk) if found else None
    return (chat, find_offer(chat, found.id)) if chat and found else None


def _apply(bot: Bot, tx: Transaction, event: Paid | Refunded) -> bool:
    """False if it matches no offer."""
    if isinstance(event, Refunded):
        which = OfferRow.id == event.offer_id if event.offer_id else OfferRow.payment_id == event.charge_id
        found = _offer(bot, tx, which)
        if found and found[1].status == "paid" and found[1].payment_id in (None, event.charge_id):
            record_refund(*found)
        return found is not None
    found = _offer(bot, tx, OfferRow.id == event.offer_id)
    if found is None or found[0].fan.id not in fan_ids_of(event.user_id):
        return False
    chat, row = found
    record_payment(chat, row, event.charge_id, deliver=not event.unlocked)
    row.payment_id = row.payment_id or event.charge_id
    return True


def _enter(bot: Bot, line: StatementLine, tx: Transaction) -> None:
    values = {"creator_pk": bot.creator.pk, "bot_id": bot.settings.bot_id, "key": line.key}
    entry = insert(tx.session, TelegramTransactionRow).values(values).on_conflict_do_nothing()
    if tx.session.scalar(entry.returning(TelegramTransactionRow.key)) is None or line.event is None:
        return
    if not _apply(bot, tx, line.event) and isinstance(line.event, Paid) and line.event.offer_id.startswith("offer_"):
        message = Phrase(
            "The Stars payment {id} matches no offer: its fan was erased, or someone else paid.",
            id=line.event.charge_id or "",
        )
        raise_alert(tx, bot.creator.pk, message)
