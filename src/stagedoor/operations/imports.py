"""Files into a creator's document, and the document out again. An import is stored whole or not at all."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from pydantic import BaseModel

from stagedoor.domain.document import public_document
from stagedoor.domain.errors import InvalidInput, Problem
from stagedoor.domain.fields import Strict
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.operations import readers
from stagedoor.operations.creators import get_creator, put_creator, update_creator
from stagedoor.operations.files import list_files
from stagedoor.store.creators import StoredCreator

Entry = dict[str, Any]

_ADDRESSES = ("url", "checkout_url")


class Imported(BaseModel):
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    removed: int = 0
    missing_files: list[str] = []
    """Files that the imported items name, and that have not been uploaded."""

    @property
    def summary(self) -> Phrase:
        return Phrase(
            "Added: {added}. Updated: {updated}. Unchanged: {unchanged}. Removed: {removed}.",
            **self.model_dump(exclude={"missing_files"}),
        )


async def import_saved_replies(
    runtime: Runtime, creator_id: str, content: bytes, filename: str, by: str, *, replace: bool = False
) -> Imported:
    """A row updates the saved reply that has the same examples and language."""
    replies = await asyncio.to_thread(readers.read_saved_replies, content, filename)
    return await _import(runtime, creator_id, "saved_replies", replies, _examples_of, by, replace=replace)


async def import_knowledge(
    runtime: Runtime, creator_id: str, content: bytes, filename: str, by: str, *, replace: bool = False
) -> Imported:
    """A section updates the note that has the same title."""
    notes = await asyncio.to_thread(readers.read_knowledge, content, filename)
    return await _import(runtime, creator_id, "knowledge", notes, _title_of, by, replace=replace)


async def import_catalogue(
    runtime: Runtime, creator_id: str, content: bytes, filename: str, by: str, *, replace: bool = False, is_admin: bool
) -> Imported:
    """A row updates the item that has the same id."""
    items = await asyncio.to_thread(readers.read_catalogue, content, filename)
    check = None if is_admin else _refuse_new_addresses
    imported = await _import(runtime, creator_id, "catalogue", items, _id_of, by, replace=replace, check=check)
    uploaded = await list_files(runtime, creator_id)
    imported.missing_files = sorted({item.file for item in items if item.file}.difference(uploaded))
    return imported


async def import_creator(runtime: Runtime, creator_id: str, content: bytes, by: str) -> StoredCreator:
    """Create or replace. For admins only: the document says where chats and keys are sent."""
    return await put_creator(runtime, creator_id, await asyncio.to_thread(readers.read_document, content), by)


async def export_creator(runtime: Runtime, creator_id: str) -> str:
    """YAML without the secrets, which importing it over the same creator keeps."""
    creator = await get_creator(runtime, creator_id)
    return await asyncio.to_thread(lambda: readers.write_document(public_document(creator.document)))


async def _import(
    runtime: Runtime,
    creator_id: str,
    section: str,
    values: Sequence[Strict],
    identity: Callable[[Entry], Hashable],
    by: str,
    *,
    replace: bool,
    check: Callable[[list[Entry], list[Entry]], None] | None = None,
) -> Imported:
    imported = Imported()

    def change(document: dict[str, Any]) -> None:
        nonlocal imported
        before = document[section]
        entries = [value.model_dump(mode="json") for value in values]
        after, imported = _merged(before, entries, identity, replace=replace)
        if check:
            check(before, after)
        document[section] = after

    await update_creator(runtime, creator_id, change, by)
    return imported


def _merged(
    present: list[Entry], entries: list[Entry], identity: Callable[[Entry], Hashable], *, replace: bool
) -> tuple[list[Entry], Imported]:
    """Several entries may share an identity, as two wordings of one answer do. The file's replace all the others."""
    old, new = _grouped(present, identity), _grouped(entries, identity)
    counts = Imported(removed=sum(len(group) for key, group in old.items() if replace and key not in new))
    for key, group in new.items():
        earlier = old.get(key, [])
        unchanged = sum(entry in earlier for entry in group)
        updated = min(len(group), len(earlier)) - unchanged
        counts.unchanged += unchanged
        counts.updated += updated
        counts.added += len(group) - unchanged - updated
        counts.removed += len(earlier) - unchanged - updated
    groups = new if replace else old | new
    return [entry for group in groups.values() for entry in group], counts


def _grouped(entries: list[Entry], identity: Callable[[Entry], Hashable]) -> dict[Hashable, list[Entry]]:
    groups: dict[Hashable, dict[str, Entry]] = {}
    for entry in entries:
        groups.setdefault(identity(entry), {}).setdefault(repr(entry), entry)
    return {key: list(group.values()) for key, group in groups.items()}


def _examples_of(reply: Entry) -> Hashable:
    return frozenset(example.casefold() for example in reply["when"]), reply["language"]


def _title_of(note: Entry) -> Hashable:
    return str(note["title"].casefold() or note["text"])


def _id_of(item: Entry) -> Hashable:
    return str(item["id"])


def _refuse_new_addresses(before: list[Entry], after: list[Entry]) -> None:
    """An address decides where fans are sent and where they pay. Taking one away changes that too."""
    known = {item["id"]: item for item in before}
    problems = [
        Problem(field, Phrase("Only an admin can set or change the address of “{item}”.", item=item["id"]))
        for item in after
        for field in _ADDRESSES
        if item[field] != known.get(item["id"], {}).get(field)
    ]
    if problems:
        raise InvalidInput(*problems)
