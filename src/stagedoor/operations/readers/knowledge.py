"""Notes from a text or Markdown file, one for each heading."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import PureWindowsPath

from markdown_it import MarkdownIt

from stagedoor.domain.creator import Note
from stagedoor.domain.errors import InvalidInput
from stagedoor.domain.phrase import Phrase
from stagedoor.operations.readers.text import decode, tidy

_MAX_TITLE = 200
_MAX_TEXT = 100_000
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?:(?:[a-z_-]+:|[ \t]+\S|- ).*\n)+---[ \t]*(?:\n|\Z)")


@dataclass(frozen=True)
class _Heading:
    level: int
    title: str
    first_line: int
    body_line: int


def read_knowledge(content: bytes, filename: str) -> list[Note]:
    """Text above the first heading, or in a file with none, takes the file's name for a title."""
    text = _FRONT_MATTER.sub("", tidy(decode(content, filename)))
    lines = [line.rstrip() for line in text.split("\n")]
    sections = _sections(lines, PureWindowsPath(filename).stem)
    notes = [Note(title=title[-_MAX_TITLE:], text=part) for title, body in sections for part in _parts(body)]
    if not notes:
        raise InvalidInput.at(filename, Phrase("This file is empty."))
    return notes


def _sections(lines: list[str], file_title: str) -> Iterator[tuple[str, str]]:
    headings = list(_headings(lines))
    end = _Heading(0, "", len(lines), len(lines))
    yield file_title, "\n".join(lines[: (headings or [end])[0].first_line])
    # A title over the whole document would only repeat itself in every note.
    has_title = len(headings) > 1 and all(heading.level > headings[0].level for heading in headings[1:])
    parents: list[_Heading] = []
    for heading, following in pairwise([*headings, end]):
        parents = [parent for parent in parents if parent.level < heading.level]
        body = "\n".join(lines[heading.body_line : following.first_line]).strip()
        if not body and following.level <= heading.level:
            body = heading.title
        yield " / ".join(each.title for each in (*parents, heading)), body
        if not (has_title and heading is headings[0]):
            parents.append(heading)


def _headings(lines: list[str]) -> Iterator[_Heading]:
    tokens = MarkdownIt("commonmark").disable(["inline", "html_block"]).parse("\n".join(lines))
    for opening, inline in pairwise(tokens):
        # A paragraph above a rule of dashes is a heading to Markdown, but not to whoever wrote it.
        is_title = 0 < len(inline.content) <= _MAX_TITLE and "\n" not in inline.content
        if opening.type == "heading_open" and opening.level == 0 and opening.map and is_title:
            yield _Heading(int(opening.tag[1]), inline.content.strip("*_ "), *opening.map)


def _parts(text: str) -> Iterator[str]:
    text = text.strip()
    while len(text) > _MAX_TEXT:
        cuts = (text.rfind(gap, _MAX_TEXT // 2, _MAX_TEXT) for gap in ("\n\n", "\n", " "))
        cut = next((cut for cut in cuts if cut > 0), _MAX_TEXT)
        yield text[:cut].rstrip()
        text = text[cut:].lstrip()
    if text:
        yield text
