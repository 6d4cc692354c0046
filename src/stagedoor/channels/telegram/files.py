"""The form in which Telegram takes a file."""

from pathlib import Path
from typing import Literal

from PIL import Image

Form = Literal["photo", "video", "audio", "document"]

_FORMS: dict[str, Form] = {".mp4": "video", ".mp3": "audio", ".m4a": "audio"}
_PHOTO_BYTES = 10_000_000
_PHOTO_SIDES = 10_000
_PHOTO_RATIO = 20


def form_of(file: Path) -> Form:
    """Blocks. An image that Telegram would refuse as a photo goes as a document."""
    if file.suffix not in (".jpg", ".jpeg", ".jfif", ".png", ".webp"):
        return _FORMS.get(file.suffix, "document")
    try:
        with Image.open(file) as image:
            short, long = sorted(image.size)
    except (OSError, Image.DecompressionBombError):
        return "document"
    fits = file.stat().st_size <= _PHOTO_BYTES and short + long <= _PHOTO_SIDES and long <= short * _PHOTO_RATIO
    return "photo" if fits else "document"
