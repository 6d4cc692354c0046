"""The part of the creator document that connects channels."""

from typing import Literal

from pydantic import Field

from stagedoor.domain.fields import Key, ServiceAddress, Strict, WebhookSecret


class WebhookSettings(Strict):
    url: ServiceAddress
    secret: WebhookSecret | None = None


class WebchatSettings(Strict):
    enabled: bool = True


class TelegramSettings(Strict):
    token: Key | None = None
    updates: Literal["polling", "webhook"] = "polling"
    leave_out: list[int] = Field(default_factory=list)
    """Telegram ids of people whose chats are neither stored nor answered."""
    api_url: ServiceAddress = "https://api.telegram.org"


class Channels(Strict):
    webhook: WebhookSettings | None = None
    webchat: WebchatSettings | None = None
    """The public chat page. It exists only when this key does."""
    telegram: TelegramSettings | None = None
