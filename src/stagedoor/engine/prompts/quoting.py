"""Putting text in a prompt so that it cannot change the prompt's structure."""

import json
import re
from collections.abc import Iterable

_TAG_OPENING = re.compile(r"<(?=\s*/|[^\W\d]|[|｜])")
# JSON leaves these as they are, but a model may take them for a tag or a new line.
_ESCAPES = {ord(character): f"\\u{ord(character):04x}" for character in "<>＜＞\x85\u2028\u2029"}


def quoted(text: str, limit: int = 1_000) -> str:
    """For words from outside the team: one JSON string, on one line, with no angle bracket."""
    return json.dumps(clip(text, limit), ensure_ascii=False).translate(_ESCAPES)


def plain(text: str) -> str:
    """For the words of the team or of another agent: unchanged, except that they cannot open or close a section."""
    return _TAG_OPENING.sub("&lt;", text.strip())


def clip(text: str, limit: int) -> str:
    """Cut from the middle, since a long message tends to end with its question."""
    if len(text) <= limit:
        return text
    return f"{text[: limit // 2]} […] {text[-(limit // 2) :]}"


def section(name: str, *lines: str) -> str:
    """Nothing at all if the lines are empty."""
    body = "\n".join(filter(None, lines))
    return f"<{name}>\n{body}\n</{name}>" if body else ""


def bullets(title: str, entries: Iterable[str]) -> str:
    lines = [f"- {plain(entry)}" for entry in entries]
    return "\n".join([f"{title}:", *lines]) if lines else ""


def join(*sections: str) -> str:
    return "\n\n".join(filter(None, sections))
