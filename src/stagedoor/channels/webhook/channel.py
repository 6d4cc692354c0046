"""Sends signed webhooks, as Standard Webhooks specifies."""

import asyncio
import json
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from standardwebhooks.webhooks import Webhook

from stagedoor.channels.base import Channel, Delivery, SendPostponed, SendRefused
from stagedoor.domain.phrase import Phrase
from stagedoor.engine.models.posting import Poster, Unreachable

_TIMEOUT_SECONDS = 15


class WebhookChannel(Channel):
    def __init__(self) -> None:
        self._poster = Poster()

    async def send(self, delivery: Delivery) -> None:
        settings = delivery.to.creator.channels.webhook
        if settings is None or settings.secret is None:
            return  # This creator polls, so stored means delivered.
        body, now = json.dumps(_payload(delivery), ensure_ascii=False), datetime.now(UTC)
        headers = {
            "webhook-id": delivery.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(settings.secret.get_secret_value()).sign(delivery.id, now, body),
        }
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                answer = await self._poster.post(settings.url, body, headers)
        except (Unreachable, TimeoutError) as error:
            cause = str(error) or type(error).__name__
            raise SendPostponed(Phrase("The webhook did not answer ({cause}).", cause=cause)) from None
        if 200 <= answer.status < 300:
            return
        reason = Phrase("The webhook answered with status {status}.", status=answer.status)
        if answer.status in (408, 429) or answer.status >= 500:
            raise SendPostponed(reason, _seconds(answer.headers.get("retry-after", "")))
        raise SendRefused(reason)

    async def close(self) -> None:
        await self._poster.close()


def _payload(delivery: Delivery) -> dict[str, Any]:
    payload: dict[str, Any] = {
        "id": delivery.id,
        "creator": delivery.to.creator_id,
        "fan": delivery.to.fan_id,
        "author": delivery.author,
        "kind": delivery.kind,
        "text": delivery.text,
    }
    if offer := delivery.offer:
        payload["item"] = offer.item.id
        if offer.item.kind == "paid":
            payload |= {"offer": offer.id, "price": offer.item.price, "currency": offer.item.currency}
    if delivery.media_url:
        payload["media_url"] = delivery.media_url
    return payload


def _seconds(retry_after: str) -> float | None:
    try:
        if retry_after.strip().isdigit():
            return float(retry_after)
        return (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds()
    except (TypeError, ValueError):
        return None
