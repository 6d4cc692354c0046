"""A backup's file: a ZIP archive of a manifest, the database, the media and perhaps the key."""

import os
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel

from stagedoor.domain.errors import Refused
from stagedoor.domain.phrase import Phrase
from stagedoor.store.vault import KEY_FILE

DATABASE, MEDIA = "stagedoor.db", "media"
_MANIFEST = "manifest.json"
# No part starts with a dot, so no name can climb out of the folder that it is unpacked in.
_MEDIA_FILE = re.compile(rf"{MEDIA}(/\w[\w.-]*)+", re.ASCII)


class Manifest(BaseModel):
    format: Literal[1] = 1
    stagedoor: str
    created_at: AwareDatetime
    files: list[str] = []


def write_archive(path: Path, manifest: Manifest, database: Path, media: Path, key: str | None) -> Manifest:
    path.touch(0o600)
    with path.open("wb") as file:
        with ZipFile(file, "w", strict_timestamps=False) as archive:
            archive.write(database, DATABASE, ZIP_DEFLATED, compresslevel=1)
            for name, source in media_files(media):
                # A fan may be erased meanwhile.
                with suppress(FileNotFoundError):
                    archive.write(source, name)
            if key:
                archive.writestr(KEY_FILE, key)
            manifest = manifest.model_copy(update={"files": archive.namelist()})
            archive.writestr(_MANIFEST, manifest.model_dump_json(indent=1), ZIP_DEFLATED)
        file.flush()
        os.fsync(file.fileno())
    return manifest


def media_files(media: Path) -> Iterator[tuple[str, Path]]:
    """Each with its name in an archive."""
    for folder, _, names in os.walk(media):
        for path in (Path(folder, name) for name in names):
            name = f"{MEDIA}/{path.relative_to(media).as_posix()}"
            if _MEDIA_FILE.fullmatch(name) and path.suffix != ".partial" and not path.is_symlink():
                yield name, path


def unpack_archive(path: Path, folder: Path) -> Manifest:
    """Writes plain files under `folder` and nowhere else. Reading a file to its end verifies its checksum."""
    try:
        with ZipFile(path) as archive:
            manifest = Manifest.model_validate_json(archive.read(_MANIFEST))
            _check_contents(path, archive, manifest, shutil.disk_usage(folder).free)
            for name in manifest.files:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).touch(0o600, exist_ok=False)
                with archive.open(name) as source, (folder / name).open("wb") as target:
                    shutil.copyfileobj(source, target)
                    target.flush()
                    os.fsync(target.fileno())
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError):
        raise damaged(path) from None
    return manifest


def damaged(path: Path) -> Refused:
    return Refused(Phrase("{path} is damaged, or is not a Stagedoor backup. Nothing was changed.", path=str(path)))


def _check_contents(path: Path, archive: ZipFile, manifest: Manifest, free_bytes: int) -> None:
    expected = all(name in (DATABASE, KEY_FILE) or _MEDIA_FILE.fullmatch(name) for name in manifest.files)
    complete = DATABASE in manifest.files and sorted(archive.namelist()) == sorted({_MANIFEST, *manifest.files})
    if not (expected and complete):
        raise damaged(path)
    if (size := sum(member.file_size for member in archive.infolist())) > free_bytes:
        raise Refused(Phrase("The backup unpacks to {size} MB, more than the disk has free.", size=size // 1_000_000))
