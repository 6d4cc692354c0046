"""Photos without their metadata, which often holds the place where they were taken."""

import io
from pathlib import PurePosixPath
from typing import Any

from PIL import Image, ImageCms, ImageOps, JpegImagePlugin

from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.phrase import Phrase

MAX_PIXELS = 80_000_000

_SUFFIXES = {".jpg", ".jpeg", ".jfif", ".png", ".webp"}
_OTHER_SUFFIXES = {".heic", ".heif", ".avif", ".tif", ".tiff", ".gif", ".bmp", ".jxl", ".jp2", ".psd"}
_RAW_SUFFIXES = {".dng", ".cr2", ".cr3", ".nef", ".arw", ".orf", ".raf", ".rw2"}
_OTHER_SIGNATURES = {b"II*\0": "TIFF", b"MM\0*": "TIFF", b"GIF87a": "GIF", b"GIF89a": "GIF", b"\0\0\0\x0cJXL ": "JXL"}
_OTHER_BRANDS = {b"avif": "AVIF", b"avis": "AVIF", b"crx ": "CR3"} | dict.fromkeys(
    (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1"), "HEIC"
)


def without_metadata(name: str, content: bytes) -> bytes:
    """A photo redrawn upright from its pixels alone; any other file as it is. The content decides, then the name."""
    if image_format := _cleanable_format(content):
        try:
            return _redraw(name, content, image_format)
        except (Image.DecompressionBombError, Image.DecompressionBombWarning):
            raise _too_many_pixels(name) from None
        except (OSError, ValueError, SyntaxError, EOFError):
            raise _damaged(name) from None
    suffix = PurePosixPath(name).suffix.lower()
    named = suffix[1:].upper() if suffix in _OTHER_SUFFIXES | _RAW_SUFFIXES else None
    if other := _other_format(content) or named:
        message = Phrase(
            "The location cannot be removed from {format} images. Save it as JPEG, PNG or WebP.", format=other
        )
        raise InvalidInput.at(name, message)
    if suffix in _SUFFIXES:
        raise _damaged(name)
    return content


def _cleanable_format(content: bytes) -> str | None:
    if content.startswith(b"\xff\xd8\xff"):
        return "JPEG"
    if content.startswith(b"\x89PNG\r\n\x1a\n"):
        return "PNG"
    return "WEBP" if content[:4] == b"RIFF" and content[8:12] == b"WEBP" else None


def _other_format(content: bytes) -> str | None:
    if content[4:8] == b"ftyp":
        return _OTHER_BRANDS.get(content[8:12])
    return next((name for signature, name in _OTHER_SIGNATURES.items() if content.startswith(signature)), None)


def _redraw(name: str, content: bytes, image_format: str) -> bytes:
    with Image.open(io.BytesIO(content), formats=[image_format]) as original:
        if original.width * original.height > MAX_PIXELS:
            raise _too_many_pixels(name)
        # A phone's JPEG often has further frames too, but they are previews and depth maps.
        if image_format != "JPEG" and getattr(original, "is_animated", False):
            raise InvalidInput.at(name, Phrase("This image is animated. Save it as an MP4 video, or as a still photo."))
        options = _same_quality(original, content)
        ImageOps.exif_transpose(original, in_place=True)
        image = _in_srgb(original)
        image.info = {key: value for key, value in image.info.items() if key == "transparency"}
        output = io.BytesIO()
        image.save(output, image_format, **options)
        return output.getvalue()


def _same_quality(image: Image.Image, content: bytes) -> dict[str, Any]:
    if isinstance(image, JpegImagePlugin.JpegImageFile):
        return {"qtables": image.quantization, "subsampling": JpegImagePlugin.get_sampling(image)}
    if image.format == "WEBP":
        return {"quality": 92, "lossless": b"VP8L" in content[:4096]}
    return {}


def _in_srgb(image: Image.Image) -> Image.Image:
    """A colour profile names the device, so it goes too. Dropped without this, it would leave the colours dull."""
    profile = image.info.get("icc_profile")
    if profile and image.mode in ("RGB", "RGBA", "CMYK"):
        mode = "RGBA" if image.mode == "RGBA" else "RGB"
        try:
            converted = ImageCms.profileToProfile(
                image, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode=mode
            )
        except ImageCms.PyCMSError:
            converted = None
        if converted:
            converted.info = image.info
            return converted
    return image.convert("RGB") if image.mode == "CMYK" else image


def _damaged(name: str) -> InvalidInput:
    return InvalidInput.at(name, Phrase("This image is damaged or incomplete. Export it again."))


def _too_many_pixels(name: str) -> InvalidInput:
    message = Phrase("This image has over {limit} megapixels. Export a smaller one.", limit=MAX_PIXELS // 1_000_000)
    return InvalidInput.at(name, message)
