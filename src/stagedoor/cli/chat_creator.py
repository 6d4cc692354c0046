"""Finds the creator that `stagedoor chat` was given, and copies them into its sandbox."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from stagedoor.cli.sample import FOLDER, SAMPLE_ID
from stagedoor.domain.creator import Creator
from stagedoor.domain.document import parse_creator, public_document, secrets_of
from stagedoor.domain.errors import InvalidInput, NotFound
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.settings import Settings
from stagedoor.jobs.worker import open_runtime
from stagedoor.operations.creators import list_creators, put_creator
from stagedoor.operations.files import upload_file
from stagedoor.operations.readers import read_document
from stagedoor.store.database import database_url

_LEFT_OUT = ("channels", "alerts")
"""Through these, a sandbox could reach a fan or wake the team."""


@dataclass(frozen=True)
class FoundCreator:
    document: Creator
    files: Mapping[str, Path]


async def find_creator(settings: Settings, name: str) -> FoundCreator:
    """A stored creator comes first, then a file, then the sample."""
    stored = await _stored_creators(settings)
    if name in stored:
        return stored[name]
    path = Path(name)
    if path.suffix.lower() in (".yaml", ".yml", ".json") or await asyncio.to_thread(path.is_file):
        return _from_file(path)
    if name == SAMPLE_ID:
        return _from_file(FOLDER / "creator.yaml")
    known = ", ".join(sorted({*stored, SAMPLE_ID}))
    raise NotFound(Phrase("There is no creator “{id}”. Give a YAML file, or one of: {known}.", id=name, known=known))


async def copy_creator(found: FoundCreator, runtime: Runtime, creator_id: str) -> None:
    document = public_document(found.document)
    for path, secret in secrets_of(found.document).items():
        *parents, key = path.split(".")
        section = document
        for parent in parents:
            section = section[parent]
        section[key] = secret
    kept = {name: value for name, value in document.items() if name not in _LEFT_OUT}
    await put_creator(runtime, creator_id, kept | {"mode": "auto"}, "chat")
    for name, file in found.files.items():
        await upload_file(runtime, creator_id, name, file.read_bytes(), "chat")


async def _stored_creators(settings: Settings) -> dict[str, FoundCreator]:
    if _is_empty_install(settings):
        return {}
    runtime, _ = open_runtime(settings)
    try:
        return {
            creator.id: FoundCreator(
                creator.document,
                {n: p for n in _file_names(creator.document) if (p := runtime.media.upload_path(creator.pk, n))},
            )
            for creator in await list_creators(runtime)
        }
    finally:
        await runtime.close()


def _is_empty_install(settings: Settings) -> bool:
    """Opening it would create a database."""
    return not settings.database_url and not Path(database_url(settings.home, None).database or "").exists()


def _from_file(path: Path) -> FoundCreator:
    """Catalogue files are looked for beside the document, and in a `media` folder there."""
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InvalidInput.at(str(path), Phrase.verbatim(error.strerror or "")) from None
    document = parse_creator(read_document(content))
    places = (
        (name, folder / name) for folder in (path.parent / "media", path.parent) for name in _file_names(document)
    )
    return FoundCreator(document, {name: place for name, place in places if place.is_file()})


def _file_names(document: Creator) -> set[str]:
    return {item.file for item in document.catalogue if item.file}
