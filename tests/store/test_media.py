import io
import struct
import zlib

import pytest
from PIL import ExifTags, Image, ImageCms, PngImagePlugin

from stagedoor.domain.errors import InvalidInput, TooLarge
from stagedoor.store.media import MAX_UPLOAD_BYTES, MediaFolder, media_type


@pytest.fixture
def folder(tmp_path):
    return MediaFolder(tmp_path / "media")


def saved(image, image_format, **options):
    output = io.BytesIO()
    image.save(output, image_format, **options)
    return output.getvalue()


def phone_photo(image_format):
    """Red on the left as stored, so red on top once upright."""
    image = Image.new("RGB", (64, 32), "blue")
    image.paste("red", (0, 0, 32, 32))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "private"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (48.0, 51.0, 24.0)
    text = PngImagePlugin.PngInfo()
    text.add_text("Location", "private")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    extras = {"xmp": b"<x>private</x>", "comment": b"private", "pnginfo": text, "icc_profile": profile}
    if image_format == "MPO":
        extras |= {"save_all": True, "append_images": [image]}
    return saved(image, image_format, exif=exif, **extras) + b"private trailing video"


def claiming_size(side):
    content = saved(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize("image_format", ["JPEG", "MPO", "PNG", "WEBP"])
def test_a_photo_loses_its_metadata_and_stays_upright_whatever_its_name(folder, image_format):
    folder.save_upload(1, "photo.bin", phone_photo(image_format))
    content = folder.upload_path(1, "photo.bin").read_bytes()
    image = Image.open(io.BytesIO(content))
    assert b"private" not in content
    assert not image.getexif()
    assert not image.info.get("icc_profile")
    assert image.size == (32, 64)
    assert image.getpixel((16, 8))[0] > 200
    assert image.getpixel((16, 56))[2] > 200


@pytest.mark.parametrize("mode", ["P", "RGBA", "LA"])
def test_transparency_survives(folder, mode):
    options = {"transparency": 0} if mode == "P" else {}
    folder.save_upload(1, "logo.png", saved(Image.new(mode, (4, 4)), "PNG", **options))
    with Image.open(folder.upload_path(1, "logo.png")) as image:
        assert image.convert("RGBA").getpixel((0, 0))[3] == 0


@pytest.mark.parametrize("mode", ["L", "CMYK"])
def test_grey_and_print_jpegs_are_accepted(folder, mode):
    folder.save_upload(1, "a.jpg", saved(Image.new("RGB", (8, 8), "white").convert(mode), "JPEG"))
    with Image.open(folder.upload_path(1, "a.jpg")) as image:
        assert min(image.convert("RGB").getpixel((0, 0))) > 250


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.jpg", saved(Image.effect_noise((64, 64), 50), "JPEG")[:900], "damaged"),
        ("a.png", b"<html>", "damaged"),
        ("a.png", claiming_size(9_000), "megapixels"),
        ("a.png", claiming_size(60_000), "megapixels"),
        ("a.jpg", b"\0\0\0\x18ftypheic" + bytes(40), "HEIC"),
        ("a.bin", saved(Image.new("L", (1, 1)), "TIFF"), "TIFF"),
        ("a.png", saved(Image.new("L", (2, 2)), "PNG", append_images=[Image.new("L", (2, 2), 9)]), "animated"),
        ("a.pdf", b"", "empty"),
        ("../a.pdf", b"x", "without a slash"),
    ],
    ids=lambda value: "bytes" if isinstance(value, bytes) else value,
)
def test_a_file_that_cannot_be_kept_safely_is_refused(folder, name, content, cause):
    with pytest.raises(InvalidInput, match=cause):
        folder.save_upload(1, name, content)
    assert not folder.root.exists()


def test_a_refused_replacement_leaves_the_first_file(folder):
    folder.save_upload(1, "plan.pdf", b"first")
    with pytest.raises(TooLarge):
        folder.save_upload(1, "plan.pdf", bytes(MAX_UPLOAD_BYTES + 1))
    assert folder.upload_path(1, "plan.pdf").read_bytes() == b"first"


def test_odd_names_are_kept_apart_and_inside_the_folder(folder):
    names = ["..\\..\\a", "C:b", "Plan.pdf", "plan.pdf", "é" * 200, "a.name", "NUL"]
    for name in names:
        folder.save_upload(1, name, name.encode())
    assert folder.uploads(1) == sorted(names)
    assert [folder.upload_path(1, name).read_bytes().decode() for name in names] == names
    assert all(folder.upload_path(1, name).resolve().is_relative_to(folder.root) for name in names)


def test_nobody_reaches_another_owners_file(folder):
    folder.save_upload(1, "plan.pdf", b"paid")
    name = folder.save_for_fan(1, b"voice", "ogg")
    assert folder.fan_path(1, name).read_bytes() == b"voice"
    for attempt in (name, f"../1/{name}", str(folder.fan_path(1, name)), "", "\0"):
        assert folder.fan_path(2, attempt) is None
    for attempt in ("plan.pdf", "../1/plan.pdf", "", "\0\ud800"):
        assert folder.upload_path(2, attempt) is None


def test_deleting_and_erasing_remove_only_what_they_name(folder):
    for owner in (1, 2):
        folder.save_upload(owner, "a.pdf", b"a")
        folder.save_upload(owner, "b.pdf", b"b")
        folder.save_for_fan(owner, b"voice", ".ogg")
    for _ in range(2):
        folder.erase_fan(1)
        folder.erase_creator(1)
        folder.delete_upload(2, "a.pdf")
    assert (folder.uploads(1), folder.fan_files(1), folder.uploads(2)) == ([], [], ["b.pdf"])
    assert [path.suffix for path in folder.fan_files(2)] == [".ogg"]


def test_only_passive_media_is_served_inline():
    assert [media_type(name) for name in ("A.JPG", "note.ogg")] == ["image/jpeg", "audio/ogg"]
    assert {media_type(name) for name in ("a.html", "a.svg", "a.png.xml", "png")} == {"application/octet-stream"}
