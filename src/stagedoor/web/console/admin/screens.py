"""The two kinds of settings page: a form over part of the creator document, and a list of entries."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from stagedoor.domain.errors import Refused
from stagedoor.domain.phrase import Phrase
from stagedoor.web.console.admin.forms import Data, Form, digest


class Stale(Refused):
    """What the page showed has been changed by someone else since."""


@dataclass(frozen=True, kw_only=True)
class Screen:
    slug: str
    """Its address under the creator's settings."""
    title: Phrase
    intro: Phrase
    admin: bool = False
    parent: "Screen | None" = None


@dataclass(frozen=True, kw_only=True)
class FormScreen(Screen):
    form: Form
    above: str = ""
    below: str = ""
    """Templates shown around the form."""
    tests: str = ""
    """The path of the model that the Test button tries."""
    disconnects: str = ""
    """The path that the Disconnect button removes."""

    @property
    def sections(self) -> set[str]:
        return {field.path.partition(".")[0] for field in self.form.fields}


@dataclass(frozen=True, kw_only=True)
class ListScreen(Screen):
    section: str
    form: Form
    add: Phrase
    edit: Phrase
    empty: Phrase
    summary: Callable[[Any], tuple[str, str]]
    """An entry's headline and the line under it."""
    ordered: bool = False

    def search(self, entries: Sequence[Any], query: str) -> list[int]:
        """The positions of the entries that hold every word, whatever its case and accents."""
        words = plain(query).split()
        texts = (plain(" ".join(self.summary(entry))) if words else "" for entry in entries)
        return [position for position, text in enumerate(texts) if all(word in text for word in words)]


def plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def key_of(position: int, entry: Data) -> str:
    """An entry is named by its content, so that a page left open cannot reach the one that has taken its place."""
    return f"{position}-{digest(entry)}"


def position_of(key: str, entries: Sequence[Data]) -> int:
    hint, _, wanted = key.partition("-")
    likely = [int(hint)] if hint.isdecimal() and len(hint) < 9 and int(hint) < len(entries) else []
    for position in (*likely, *range(len(entries))):
        if digest(entries[position]) == wanted:
            return position
    raise Stale(Phrase("Someone has changed or deleted this entry since you opened the page. Nothing was changed."))
