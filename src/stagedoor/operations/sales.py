"""Payments and refunds, as a checkout or a person reports them."""

from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.sales import find_offer, offers_of, record_payment, record_refund
from stagedoor.jobs.transaction import Transaction
from stagedoor.operations.views import OfferView


async def list_offers(runtime: Runtime, creator_id: str, fan_id: str) -> list[OfferView]:
    return await runtime.read(lambda tx: [OfferView.of(row) for row in offers_of(tx.chat(creator_id, fan_id))])


async def confirm_payment(
    runtime: Runtime, creator_id: str, fan_id: str, offer_id: str, by: str, payment_id: str | None = None
) -> OfferView:
    """Unlocks and delivers the item, once, however often it is called."""

    def run(tx: Transaction) -> OfferView:
        chat = tx.chat(creator_id, fan_id)
        row = find_offer(chat, offer_id)
        record_payment(chat, row, payment_id)
        chat.audit(by, "confirm_payment", row.item["id"])
        return OfferView.of(row)

    return await runtime.write(run)


async def record_a_refund(runtime: Runtime, creator_id: str, fan_id: str, offer_id: str, by: str) -> OfferView:
    def run(tx: Transaction) -> OfferView:
        chat = tx.chat(creator_id, fan_id)
        row = find_offer(chat, offer_id)
        record_refund(chat, row)
        chat.audit(by, "refund", row.item["id"])
        return OfferView.of(row)

    return await runtime.write(run)
