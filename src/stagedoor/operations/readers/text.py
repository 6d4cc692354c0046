"""Bytes to text, whichever program saved them."""

import codecs
import re
import unicodedata
from collections import Counter
from contextlib import suppress

from stagedoor.domain.errors import InvalidInput, TooLarge
from stagedoor.domain.phrase import Phrase

MAX_FILE_BYTES = 20_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_TEXT = (b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
# General detectors misjudge a short file with three accents. Knowing that it is French or English does better.
_LEGACY_ENCODINGS = ("cp1252", "mac_roman", "cp850", "iso8859_15")
_USUAL = "éèàçêâîôûùëïœ’€£«»…–—“”‘°•\xa0"
_OCCASIONAL = "ÉÈÀÇÊÂÎÔŒáíóúñäöüßæ©®™×½²·¥"
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\ufeff\u200b]")


def at_line(filename: str, line: int, cause: Phrase) -> InvalidInput:
    return InvalidInput.at(filename, Phrase("Line {line}: {cause}", line=line, cause=cause))


def line_of(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def check_size(content: bytes, limit: int = MAX_FILE_BYTES) -> None:
    if len(content) > limit:
        raise TooLarge(Phrase("This file is over {limit} MB.", limit=limit // 1_000_000))


def decode(content: bytes, filename: str, limit: int = MAX_FILE_BYTES) -> str:
    """The file's text, with `\\n` for line ends. It is never blank."""
    check_size(content, limit)
    text = None if content.startswith(_NOT_TEXT) else _decode(content, filename).rstrip("\0\x1a")
    if text is None or text.count("\0", 0, 1_000) > 3:
        raise InvalidInput.at(filename, Phrase("This is not a text file. Save it as plain text, in UTF-8."))
    text = text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise at_line(filename, line_of(text, text.index("\0")), Phrase("Remove the control character."))
    if not text.strip():
        raise InvalidInput.at(filename, Phrase("This file is empty."))
    return text


def unfenced(text: str) -> str:
    """Without the code fence that comes along when a file is copied from a chat. Lines keep their numbers."""
    fenced = re.fullmatch(r"(?s)```\w*(\n.*\n)```\s*", text)
    return fenced[1] if fenced else text


def tidy(text: str) -> str:
    """Typed text without what copying and saving add to it unseen."""
    # UTF-8 that a spreadsheet opened as Windows text and saved again: real words never decode this way.
    with suppress(UnicodeError):
        if re.search("Ã[\xa0-\xbf‰€‡]|â€|â‚¬", text):
            text = b"".join(letter.encode("cp1252", "ignore") or letter.encode("latin-1") for letter in text).decode()
    return unicodedata.normalize("NFC", _UNSEEN.sub("", text.replace("\v", "\n").replace("\f", "\n"))).strip()


def fold(text: str) -> str:
    """Lower-case words without accents or punctuation, to compare names by."""
    letters = (letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return " ".join(re.findall(r"[^\W_]+", "".join(letters).casefold()))


def _decode(content: bytes, filename: str) -> str:
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), None) or _unmarked_utf16(content)
    try:
        return content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if not encoding and (text := _decode_legacy(content)):
            return text
        before = content[: error.start].decode(encoding or "utf-8", "replace")
        cause = Phrase("The text is damaged, or its encoding is mixed or unknown. Save the file as UTF-8.")
        raise at_line(filename, line_of(before, len(before)), cause) from None


def _unmarked_utf16(content: bytes) -> str | None:
    start = content[:400]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(even - odd) <= len(start) / 4:
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _decode_legacy(content: bytes) -> str | None:
    if re.search(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]|\xe2\x82\xac|\xf0\x9f", content):
        return None  # Part of it is UTF-8.
    readings = []
    for encoding in _LEGACY_ENCODINGS:
        with suppress(UnicodeDecodeError):
            readings.append(content.decode(encoding))
    best = max(readings, key=_likelihood)
    is_another_alphabet = re.search(r"[^\W\x00-\x7f]{5}", best)
    return best if _likelihood(best) > 0 and not is_another_alphabet else None


def _likelihood(text: str) -> int:
    score = 0
    for (before, letter), count in Counter(re.findall(r"(?s)(?=(.)([^\x00-\x7f]))", f" {text}")).items():
        if letter in _USUAL:
            score += 2 * count
        elif letter in _OCCASIONAL and not (letter.isupper() and before.islower()):
            score += count
        else:
            score -= count
    return score
