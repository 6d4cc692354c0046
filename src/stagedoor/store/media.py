"""Files on disk: what creators upload, and the media of each fan's conversation. Every method blocks."""

import hashlib
import os
import re
import secrets
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from stagedoor.domain.errors import InvalidInput, TooLarge
from stagedoor.domain.fields import Identifier
from stagedoor.domain.phrase import Phrase
from stagedoor.store.photos import without_metadata

MAX_UPLOAD_BYTES = 50_000_000

# Nothing here can run a script in the page that shows it. That leaves out HTML, SVG, XML and PDF.
_INLINE_TYPES = {
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".jfif": "image/jpeg",
    ".png": "image/png",
    ".webp": "image/webp",
    ".gif": "image/gif",
    ".ogg": "audio/ogg",
    ".oga": "audio/ogg",
    ".opus": "audio/ogg",
    ".mp3": "audio/mpeg",
    ".m4a": "audio/mp4",
    ".wav": "audio/wav",
    ".flac": "audio/flac",
    ".weba": "audio/webm",
    ".mp4": "video/mp4",
    ".mov": "video/quicktime",
    ".webm": "video/webm",
}
_FAN_FILE = re.compile(r"[0-9a-f]{32}(\.[a-z0-9]{1,8})?")
_UPLOAD_NAME: TypeAdapter[str] = TypeAdapter(Identifier)


def media_type(name: str) -> str:
    """A type that is safe to serve inline. Any other file is `application/octet-stream`, which browsers download."""
    return _INLINE_TYPES.get(_suffix(name), "application/octet-stream")


class MediaFolder:
    """No name given from outside becomes part of a path: uploads go by a digest of theirs, fans' files by chance."""

    def __init__(self, root: Path) -> None:
        self.root = root

    def save_upload(self, creator_pk: int, name: str, content: bytes) -> None:
        """Store or replace a file. A photo loses its metadata."""
        try:
            _UPLOAD_NAME.validate_python(name)
        except ValidationError:
            message = Phrase("Name the file with 1 to 200 visible characters, without a slash.")
            raise InvalidInput.at("name", message) from None
        if not content:
            raise InvalidInput.at(name, Phrase("This file is empty."))
        _check_size(content)
        content = without_metadata(name, content)
        _check_size(content)
        # The label comes first, so that a crash leaves no file that `uploads` cannot list.
        _write(self._label(creator_pk, name), name.encode())
        _write(self._upload(creator_pk, name), content)

    def upload_path(self, creator_pk: int, name: str) -> Path | None:
        """The path keeps the name's extension and nothing else of it."""
        path = self._upload(creator_pk, name)
        return path if path.is_file() else None

    def uploads(self, creator_pk: int) -> list[str]:
        names = []
        for label in (self._creator(creator_pk) / "names").glob("*.name"):
            with suppress(FileNotFoundError):
                names.append(label.read_text(encoding="utf-8"))
        return sorted(name for name in names if self.upload_path(creator_pk, name))

    def delete_upload(self, creator_pk: int, name: str) -> None:
        self._upload(creator_pk, name).unlink(missing_ok=True)
        self._label(creator_pk, name).unlink(missing_ok=True)

    def save_for_fan(self, fan_pk: int, content: bytes, suffix: str) -> str:
        """Store a file as it is, under a name that cannot be guessed. `suffix` may come with or without its dot."""
        _check_size(content)
        name = secrets.token_hex(16) + _suffix(f".{suffix}")
        _write(self._fan(fan_pk) / name, content)
        return name

    def fan_path(self, fan_pk: int, name: str) -> Path | None:
        path = self._fan(fan_pk) / name
        return path if _FAN_FILE.fullmatch(name) and path.is_file() else None

    def fan_files(self, fan_pk: int) -> list[Path]:
        return sorted(path for path in self._fan(fan_pk).glob("*") if _FAN_FILE.fullmatch(path.name))

    def erase_fan(self, fan_pk: int) -> None:
        _erase(self._fan(fan_pk))

    def erase_creator(self, creator_pk: int) -> None:
        """Erase the uploads. The folder does not know whose fan a fan is: call `erase_fan` for each."""
        _erase(self._creator(creator_pk))

    def _creator(self, creator_pk: int) -> Path:
        return self.root / "creators" / f"{creator_pk:d}"

    def _fan(self, fan_pk: int) -> Path:
        return self.root / "fans" / f"{fan_pk:d}"

    def _upload(self, creator_pk: int, name: str) -> Path:
        return self._creator(creator_pk) / (_digest(name) + _suffix(name))

    def _label(self, creator_pk: int, name: str) -> Path:
        return self._creator(creator_pk) / "names" / f"{_digest(name)}.name"


def _digest(name: str) -> str:
    return hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()


def _suffix(name: str) -> str:
    found = re.search(r"\.[a-z0-9]{1,8}\Z", name.lower())
    return found[0] if found else ""


def _check_size(content: bytes) -> None:
    if len(content) > MAX_UPLOAD_BYTES:
        raise TooLarge(Phrase("This file is over {limit} MB.", limit=MAX_UPLOAD_BYTES // 1_000_000))


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, partial = tempfile.mkstemp(dir=path.parent, suffix=".partial")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


def _erase(folder: Path) -> None:
    # Any other failure must surface: an erasure that left files behind has not happened.
    with suppress(FileNotFoundError):
        shutil.rmtree(folder)
