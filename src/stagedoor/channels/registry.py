"""Every channel, under the name that a fan's record holds."""

from stagedoor.channels.base import Channel
from stagedoor.channels.telegram.channel import TelegramChannel
from stagedoor.channels.webchat.channel import WebchatChannel
from stagedoor.channels.webhook.channel import WebhookChannel


def open_channels() -> dict[str, Channel]:
    return {"webhook": WebhookChannel(), "webchat": WebchatChannel(), "telegram": TelegramChannel()}
