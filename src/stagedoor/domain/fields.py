"""Checked value types, shared by the creator document and the API."""

import base64
import binascii
import ipaddress
import re
from datetime import UTC, datetime
from functools import cache
from typing import Annotated
from urllib.parse import urlsplit
from zoneinfo import available_timezones

from babel.numbers import is_currency
from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, SecretStr, StringConstraints

from stagedoor.domain.hours import Hours
from stagedoor.domain.phrase import Phrase

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, use_attribute_docstrings=True)


class BadValue(ValueError):
    """Raised by a validator, so that its message can be translated."""

    def __init__(self, message: Phrase) -> None:
        super().__init__(str(message))
        self.message = message


def storable(text: str) -> str:
    """Replace NUL and lone surrogates, which PostgreSQL and UTF-8 cannot hold."""
    return _UNSTORABLE.sub("\ufffd", text)


def _identifier(text: str) -> str:
    if not text.isprintable() or "/" in text or not text.strip(". "):
        raise BadValue(Phrase("Use visible characters, without a slash."))
    return text


@cache
def _zones() -> frozenset[str]:
    return frozenset(available_timezones())


def _zone(name: str) -> str:
    if name not in _zones():
        raise BadValue(Phrase("“{name}” is not a time zone. Use a name such as Europe/Paris.", name=name))
    return name


def _hours(text: str) -> str:
    try:
        Hours.parse(text)
    except ValueError:
        raise BadValue(Phrase("Write two different times of day, such as 22:00-08:00.")) from None
    return text


def _currency(code: str) -> str:
    if not is_currency(code.upper()):
        raise BadValue(Phrase("“{code}” is not a currency. Use a code such as EUR or USD.", code=code))
    return code.upper()


def _web_address(url: str) -> str:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not url.isprintable() or " " in url:
        raise BadValue(Phrase("Write a whole web address, starting with https://."))
    if parts.username or parts.password:
        raise BadValue(Phrase("Leave the user name and password out of the address, where they would not stay secret."))
    return url


def _is_local(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        # A name without a dot is a neighbour on a container network.
        return "." not in host or host.endswith((".localhost", ".local", ".internal"))
    return address.is_private and not address.is_link_local


def _service_address(url: str) -> str:
    parts = urlsplit(_web_address(url))
    if parts.scheme == "http" and not _is_local(parts.hostname or ""):
        raise BadValue(Phrase("Use https://. Plain HTTP is accepted on this machine and on a private network only."))
    return url


def _key(secret: SecretStr) -> SecretStr:
    key = secret.get_secret_value().strip()
    if not re.fullmatch(r"[!-~]{1,2000}", key):
        raise BadValue(Phrase("This key is empty, or holds a space or an accent. Copy it again from its provider."))
    return SecretStr(key)


def _webhook_secret(secret: SecretStr) -> SecretStr:
    try:
        usable = bool(base64.b64decode(secret.get_secret_value().removeprefix("whsec_"), validate=True))
    except (binascii.Error, ValueError):
        usable = False
    if not usable:
        raise BadValue(Phrase("Write whsec_ followed by base64, such as the output of: openssl rand -base64 32"))
    return secret


def _moment(moment: datetime) -> datetime:
    if not 1971 <= moment.year <= 2200:
        raise BadValue(Phrase("Give a time between the years 1971 and 2200."))
    return moment.astimezone(UTC)


_Storable = AfterValidator(storable)

Identifier = Annotated[str, StringConstraints(min_length=1, max_length=200), AfterValidator(_identifier)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200), _Storable]
Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=4_000), _Storable]
Text = Annotated[str, StringConstraints(max_length=100_000), _Storable]
Zone = Annotated[str, AfterValidator(_zone)]
DailyHours = Annotated[str, AfterValidator(_hours)]
Currency = Annotated[str, AfterValidator(_currency)]
WebAddress = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2_000), AfterValidator(_web_address)]
ServiceAddress = Annotated[WebAddress, AfterValidator(_service_address)]
Key = Annotated[SecretStr, AfterValidator(_key)]
WebhookSecret = Annotated[Key, AfterValidator(_webhook_secret)]
Moment = Annotated[AwareDatetime, AfterValidator(_moment)]
