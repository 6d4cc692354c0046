"""The creator document as plain data, with its secrets kept apart."""

from collections.abc import Mapping
from typing import Any

from pydantic import SecretStr

from stagedoor.domain.agents import AGENT_NAMES
from stagedoor.domain.creator import Creator
from stagedoor.domain.problems import parse

_SECRETS = (
    *(f"agents.{name}.api_key" for name in AGENT_NAMES),
    "fallback.api_key",
    "voice.api_key",
    "alerts.urls",
    "channels.webhook.secret",
    "channels.telegram.token",
)


def parse_creator(data: object) -> Creator:
    return parse(Creator, data)


def public_document(creator: Creator) -> dict[str, Any]:
    """The document with no secret in it."""
    document = creator.model_dump(mode="json")
    for path in _SECRETS:
        section, key = _locate(document, path)
        if section is not None:
            del section[key]
    return document


def secrets_of(creator: Creator) -> dict[str, Any]:
    """Each secret that is set, by its path."""
    document = creator.model_dump(include={path.split(".")[0] for path in _SECRETS})
    found: dict[str, Any] = {}
    for path in _SECRETS:
        section, key = _locate(document, path)
        value = section[key] if section else None
        if isinstance(value, SecretStr):
            found[path] = value.get_secret_value()
        elif value:
            found[path] = [secret.get_secret_value() for secret in value]
    return found


def with_secrets(document: Mapping[str, Any], secrets: Mapping[str, Any]) -> Creator:
    whole = dict(document)
    for path, value in secrets.items():
        *parents, key = path.split(".")
        section = whole
        for name in parents:
            section[name] = dict(section[name])
            section = section[name]
        section[key] = value
    return parse_creator(whole)


def keeping_secrets(new: Creator, old: Creator) -> Creator:
    """Carry over the secrets that `new` leaves out, since they are never read back. An explicit null removes one.

    A secret is not carried to another server or provider, which could then read it.
    """
    kept = {}
    for path, value in secrets_of(old).items():
        *parents, key = path.split(".")
        before, after = _section(old, parents), _section(new, parents)
        if after is not None and key not in after.model_fields_set and _recipient(before) == _recipient(after):
            kept[path] = value
    return with_secrets(public_document(new), secrets_of(new) | kept) if kept else new


def _locate(document: Mapping[str, Any], path: str) -> tuple[dict[str, Any] | None, str]:
    *parents, key = path.split(".")
    section: Any = document
    for name in parents:
        section = section.get(name) if section else None
    return section, key


def _section(creator: Creator, names: list[str]) -> Any:
    section: Any = creator
    for name in names:
        section = section.get(name) if isinstance(section, dict) else getattr(section, name, None)
    return section


def _recipient(section: object) -> str | None:
    """Who is sent this section's secret. A webhook's only signs, so it has none."""
    server: str | None = getattr(section, "base_url", None) or getattr(section, "api_url", None)
    return server or (getattr(section, "model", None) or "").partition(":")[0]
