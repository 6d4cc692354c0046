"""For commands: the file to import, and the catalogue's files that lie beside it."""

from collections.abc import Iterable
from pathlib import Path

from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.operations.files import upload_file
from stagedoor.operations.readers import MAX_FILE_BYTES
from stagedoor.store.media import MAX_UPLOAD_BYTES
from stagedoor.store.photos import without_metadata


def read_file(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        cause = Phrase("This file cannot be read: {cause}.", cause=error.strerror or "")
        raise InvalidInput.at(str(path), cause) from None
    if len(content) > limit:
        raise InvalidInput.at(str(path), Phrase("This file is over {limit} MB.", limit=limit // 1_000_000))
    if not content:
        raise InvalidInput.at(str(path), Phrase("This file is empty."))
    return content


def files_beside(imported: Path, items: Iterable[CatalogueItem]) -> dict[str, Path]:
    """By name. Each is checked as an upload would be, so that a bad one stops the import before anything is stored."""
    folder = imported.parent.resolve()
    found = {item.file: path for item in items if item.file and (path := _inside(folder, item.file))}
    for name, path in found.items():
        without_metadata(name, read_file(path, MAX_UPLOAD_BYTES))
    return found


async def upload_files(runtime: Runtime, creator_id: str, files: dict[str, Path], by: str) -> None:
    for name, path in files.items():
        await upload_file(runtime, creator_id, name, read_file(path, MAX_UPLOAD_BYTES), by)


def _inside(folder: Path, name: str) -> Path | None:
    """Fans will get this file, so neither a hidden one nor a link that leads elsewhere is taken."""
    try:
        path = (folder / name).resolve()
        return path if path.parent == folder and not path.name.startswith(".") and path.is_file() else None
    except (OSError, RuntimeError):
        return None
