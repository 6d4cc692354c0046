"""Telegram's webhook, and the routes that manage a creator's bot."""

from typing import Annotated

from fastapi import APIRouter, Header, Request
from pydantic import BaseModel

from stagedoor.domain.fields import Identifier, Line, Strict
from stagedoor.domain.phrase import Phrase
from stagedoor.operations import telegram
from stagedoor.operations.views import OfferView
from stagedoor.web.access import Admin, Forbidden
from stagedoor.web.api.shapes import CREATOR, FAN
from stagedoor.web.context import CurrentRuntime, ReaderLanguage
from stagedoor.web.errors import ErrorAnswer

router = APIRouter(tags=["telegram"], responses={"4XX": {"model": ErrorAnswer, "description": "What is wrong"}})

_BOT = f"/api/v1{CREATOR}/telegram"


class Link(BaseModel):
    url: str


class StarsRefund(Strict):
    payment_id: Line | None = None
    """A second payment for the same offer. The offer then stays paid."""


@router.post("/telegram/{creator}", status_code=204, include_in_schema=False)
async def webhook(
    request: Request,
    runtime: CurrentRuntime,
    creator: Identifier,
    secret: Annotated[str, Header(alias="X-Telegram-Bot-Api-Secret-Token")] = "",
) -> None:
    if (bot := await telegram.webhook_bot(runtime, creator, secret)) is None:
        raise Forbidden(Phrase("This address takes updates from Telegram only."))
    await telegram.receive_webhook(bot, await request.body())


@router.get(_BOT)
async def telegram_status(
    runtime: CurrentRuntime, _: Admin, creator: Identifier, language: ReaderLanguage
) -> telegram.TelegramStatus:
    return await telegram.status(runtime, creator, language)


@router.post(_BOT + "/link")
async def make_telegram_link(runtime: CurrentRuntime, actor: Admin, creator: Identifier) -> Link:
    """The Telegram account that opens this link becomes the bot's owner. It works once, within 15 minutes."""
    return Link(url=await telegram.link_url(runtime, creator, actor.name))


@router.delete(_BOT + "/link", status_code=204)
async def unlink_telegram(runtime: CurrentRuntime, actor: Admin, creator: Identifier) -> None:
    await telegram.unlink(runtime, creator, actor.name)


@router.post(f"/api/v1{FAN}/offers/{{offer}}/refund-stars")
async def refund_stars(
    runtime: CurrentRuntime,
    actor: Admin,
    creator: Identifier,
    fan: Identifier,
    offer: Identifier,
    body: StarsRefund | None = None,
) -> OfferView:
    """Give the fan their Stars back through Telegram, and record the refund."""
    return await telegram.refund_stars(runtime, creator, fan, offer, actor.name, body.payment_id if body else None)
