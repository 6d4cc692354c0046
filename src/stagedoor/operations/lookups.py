"""Finds a fan's own row from an id that came from outside."""

from typing import TypeVar

from stagedoor.domain.errors import InvalidInput, NotFound
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.transaction import Chat
from stagedoor.store.tables import DraftRow, FollowUpRow, JobRow

Row = TypeVar("Row", DraftRow, FollowUpRow, JobRow)


def key_of(text: str) -> int | None:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 18 else None


def cursor_of(text: str | None, field: str) -> int | None:
    if text is not None and key_of(text) is None:
        raise InvalidInput.at(field, Phrase("Give the id of an item of this list."))
    return None if text is None else int(text)


def own_row(chat: Chat, table: type[Row], row_id: str) -> Row:
    key = key_of(row_id)
    row = chat.session.get(table, key) if key else None
    if row is None or row.fan_pk != chat.fan.pk:
        raise NotFound(Phrase("This conversation has nothing under the id “{id}”.", id=row_id))
    return row
