"""Routes about a fan's card, purchases and data."""

from typing import Any

from fastapi import APIRouter

from stagedoor.domain.fields import Identifier, Name, Strict
from stagedoor.operations import export, fans, sales
from stagedoor.operations.views import FanSummary, FanView, OfferView
from stagedoor.web.access import Member
from stagedoor.web.api.shapes import CREATOR, FAN, Items, Limit
from stagedoor.web.context import CurrentRuntime, ReaderLanguage

router = APIRouter(tags=["fans"])


class Payment(Strict):
    payment_id: Name | None = None
    """The checkout's own reference. A second payment under another one asks for attention."""


@router.get(CREATOR + "/fans")
async def list_fans(
    runtime: CurrentRuntime, _: Member, creator: Identifier, limit: Limit = 100, before: Identifier | None = None
) -> Items[FanSummary]:
    return Items(items=await fans.list_fans(runtime, creator, limit, before))


@router.get(FAN)
async def get_fan(
    runtime: CurrentRuntime, _: Member, language: ReaderLanguage, creator: Identifier, fan: Identifier
) -> FanView:
    return await fans.get_fan(runtime, creator, fan, language)


@router.patch(FAN)
async def change_fan(
    runtime: CurrentRuntime,
    actor: Member,
    language: ReaderLanguage,
    creator: Identifier,
    fan: Identifier,
    change: fans.FanChange,
) -> FanView:
    await fans.change_fan(runtime, creator, fan, change, actor.name)
    return await fans.get_fan(runtime, creator, fan, language)


@router.delete(FAN, status_code=204)
async def erase_fan(runtime: CurrentRuntime, actor: Member, creator: Identifier, fan: Identifier) -> None:
    await fans.erase_fan(runtime, creator, fan, actor.name)


@router.get(FAN + "/export")
async def export_fan(runtime: CurrentRuntime, actor: Member, creator: Identifier, fan: Identifier) -> dict[str, Any]:
    """All that is stored about the fan."""
    return await export.export_fan(runtime, creator, fan, actor.name)


@router.delete(FAN + "/attention", status_code=204)
async def dismiss_attention(runtime: CurrentRuntime, actor: Member, creator: Identifier, fan: Identifier) -> None:
    await fans.dismiss_attention(runtime, creator, fan, actor.name)


@router.get(FAN + "/offers")
async def list_offers(runtime: CurrentRuntime, _: Member, creator: Identifier, fan: Identifier) -> Items[OfferView]:
    return Items(items=await sales.list_offers(runtime, creator, fan))


@router.post(FAN + "/offers/{offer}/payment")
async def confirm_payment(
    runtime: CurrentRuntime,
    actor: Member,
    creator: Identifier,
    fan: Identifier,
    offer: Identifier,
    body: Payment | None = None,
) -> OfferView:
    """Unlock and deliver the item. A repeat changes nothing."""
    return await sales.confirm_payment(runtime, creator, fan, offer, actor.name, body.payment_id if body else None)


@router.post(FAN + "/offers/{offer}/refund")
async def record_refund(
    runtime: CurrentRuntime, actor: Member, creator: Identifier, fan: Identifier, offer: Identifier
) -> OfferView:
    """Record a refund and lock the item again."""
    return await sales.record_a_refund(runtime, creator, fan, offer, actor.name)
