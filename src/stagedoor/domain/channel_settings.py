"""The part of the creator document that connects channels."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, SecretStr

from stagedoor.domain.fields import BadValue, Key, ServiceAddress, Strict, WebhookSecret
from stagedoor.domain.phrase import Phrase


class WebhookSettings(Strict):
    url: ServiceAddress
    secret: WebhookSecret | None = None


class WebchatSettings(Strict):
    enabled: bool = True


def _bot_token(token: SecretStr) -> SecretStr:
    if not re.fullmatch(r"[0-9]{1,16}:[\w-]+", token.get_secret_value()):
        raise BadValue(Phrase("A bot token is a number, a colon, then letters. Copy it whole from BotFather."))
    return token


class TelegramSettings(Strict):
    token: Annotated[Key, AfterValidator(_bot_token)] | None = None
    updates: Literal["polling", "webhook"] = "polling"
    leave_out: list[int] = Field(default_factory=list)
    """Telegram ids of people whose chats are neither stored nor answered."""
    digest_hour: int | None = Field(8, ge=0, le=23)
    """When the creator's own chat gets the day's figures, in their time zone. Null for never."""
    api_url: ServiceAddress = "https://api.telegram.org"

    @property
    def secret(self) -> str:
        return self.token.get_secret_value() if self.token else ""

    @property
    def bot_id(self) -> int:
        """The public half of the token. It stays the same when the token is revoked."""
        return int(self.secret.partition(":")[0] or 0)


class Channels(Strict):
    webhook: WebhookSettings | None = None
    webchat: WebchatSettings | None = None
    """The public chat page. It exists only when this key does."""
    telegram: TelegramSettings | None = None
