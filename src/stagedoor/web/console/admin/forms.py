"""Forms declared as data: how a field is shown, read back, and told what is wrong with it."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from starlette.datastructures import FormData

from stagedoor.domain.conversation import Language
from stagedoor.domain.errors import InvalidInput, Problem
from stagedoor.domain.phrase import Phrase
from stagedoor.web.access import Actor, require_admin

Data = dict[str, Any]
Typed = dict[str, str]
"""What stands in each control, by its field's path."""

Kind = Literal[
    "text", "long", "prompt", "lines", "number", "switch", "select", "radios", "hours", "secret", "secrets", "upload"
]

FORGET = ":forget"
"""Added to a secret's path, it names the box that removes the secret."""

_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_WITH_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?")


@dataclass(frozen=True)
class Choice:
    value: str
    label: Phrase | str
    hint: Phrase | None = None


@dataclass(frozen=True)
class Field:
    path: str
    """Dotted, from the root of what the form edits. It is also the control's name."""
    label: Phrase
    hint: Phrase | None = None
    kind: Kind = "text"
    choices: Sequence[Choice] = ()
    """For `text`, suggestions."""
    admin: bool = False
    default: object = None
    """Shown while there is no value. A `prompt` equal to it is not stored."""
    blank_is_null: bool = False
    """Otherwise a blank field takes the document's default."""
    half: bool = False
    rows: int = 3
    example: str = ""
    answers_for: Sequence[Phrase] = ()
    """Errors about a whole entry that this field is the place to mend."""

    @property
    def is_secret(self) -> bool:
        return self.kind in ("secret", "secrets")


@dataclass(frozen=True)
class Group:
    title: Phrase | None
    fields: Sequence[Field]
    hint: Phrase | None = None
    folded: bool = False
    only_for: str = ""
    """Shown while the radio button with this value is chosen."""


@dataclass(frozen=True)
class Form:
    groups: Sequence[Group]
    tidy: Callable[[Data], None] | None = None
    """Runs after the fields are applied, to drop a part that was left empty."""

    @property
    def fields(self) -> list[Field]:
        return [field for group in self.groups for field in group.fields if field.kind != "upload"]

    def show(self, data: Data, language: Language) -> Typed:
        return {field.path: _shown(field, data, language) for field in self.fields if not field.is_secret}

    def read(self, sent: FormData, actor: Actor) -> Typed:
        """A field that was not sent keeps its value, except a switch: browsers send nothing for one that is off."""
        typed = {}
        for field in self.fields:
            parts = [part.replace("\r\n", "\n") for part in sent.getlist(field.path) if isinstance(part, str)]
            forgotten = field.is_secret and field.path + FORGET in sent
            if field.admin and (parts or forgotten):
                require_admin(actor)
            if parts:
                typed[field.path] = "-".join(parts).strip("-") if field.kind == "hours" else parts[-1]
            elif field.kind == "switch" and (actor.is_admin or not field.admin):
                typed[field.path] = ""
            if forgotten:
                typed[field.path + FORGET] = "true"
        return typed

    def apply(self, typed: Typed, data: Data, language: Language) -> None:
        for field in self.fields:
            text = typed.get(field.path)
            if field.is_secret:
                if text and text.strip():
                    _put(data, field.path, _value(field, text))
                elif field.path + FORGET in typed:
                    _put(data, field.path, None)
            # An untouched value stays as it is, even one that its control cannot hold, such as a line of two lines.
            elif text is not None and (_get(data, field.path) is None or text != _shown(field, data, language)):
                _put(data, field.path, value := _value(field, text))
                if value is None and not field.blank_is_null:
                    drop(data, field.path)
        if self.tidy:
            self.tidy(data)

    def fingerprint(self, data: Data) -> str:
        return digest([_get(data, field.path) for field in self.fields if not field.is_secret])

    def place(self, problems: Iterable[Problem], under: str = "") -> dict[str, Phrase]:
        """Each problem by its field's path, or by "" if it has none here. `under` is the list that holds an entry."""
        placed: dict[str, Phrase] = {}
        fields = [field for group in self.groups for field in group.fields]
        for problem in problems:
            path = re.sub(r"\[\d+\]", "", problem.field)
            path = path.removeprefix(under).removeprefix(".") if path.partition(".")[0] == under else path
            owner = next((field.path for field in fields if _owns(field, path, problem.message)), "")
            named = Phrase("{field}: {message}", field=problem.field, message=problem.message)
            placed.setdefault(owner, problem.message if owner or not path else named)
        return placed


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def choices(values: Iterable[str]) -> list[Choice]:
    return [Choice(value, value) for value in values]


def _owns(field: Field, path: str, message: Phrase) -> bool:
    return path == field.path or any(message.template == known.template for known in field.answers_for)


def _shown(field: Field, data: Data, language: Language) -> str:
    parent, _, key = field.path.rpartition(".")
    section = _get(data, parent) if parent else data
    value = section.get(key) if section else None
    if value is None and not (section and field.blank_is_null):
        value = field.default
    match value:
        case None | False:
            return ""
        case True:
            return "true"
        case list():
            return "\n".join(map(str, value))
        case float():
            text = format(value, ".12g")
            return text.replace(".", ",") if language == "fr" else text
        case _:
            return str(value)


def _value(field: Field, text: str) -> object:
    """None for a blank. Whatever cannot be read stays text, for the document's own checks to refuse."""
    if field.kind == "switch":
        return bool(text)
    text = text.strip()
    if not text or (field.kind == "prompt" and text == field.default):
        return None
    if field.kind in ("lines", "secrets"):
        return [line.strip() for line in text.split("\n") if line.strip()]
    return _number(field, text) if field.kind == "number" else text


def _number(field: Field, text: str) -> str:
    text = "".join(text.split())
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        message = Phrase(
            "“{text}” can be read in two ways. Write {whole} for thousands, or use two decimals at most.",
            text=text,
            whole=re.sub(r"\D", "", text),
        )
        raise InvalidInput.at(field.path, message)
    return text.replace(",", "" if _WITH_THOUSANDS.fullmatch(text) else ".")


def _get(data: Mapping[str, Any], path: str) -> Any:
    value: Any = data
    for name in path.split("."):
        value = value.get(name) if value else None
    return value


def _put(data: Data, path: str, value: object) -> None:
    *parents, key = path.split(".")
    for name in parents:
        data[name] = data.get(name) or {}
        data = data[name]
    data[key] = value


def drop(data: Data, path: str) -> None:
    parent, _, key = path.rpartition(".")
    ((_get(data, parent) if parent else data) or {}).pop(key, None)
