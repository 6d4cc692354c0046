"""The screen's labelled messages, as they are written."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from training.fitting import read_examples

FOLDER = Path(__file__).parent / "screen"
REFEREE_FOLDER = Path(__file__).parent / "referee"
WORDS = Path(__file__).parent / "screen_words.txt"
CHOICE = re.compile(r"\{(.*?)\}")


class Message(NamedTuple):
    text: str
    language: str
    flags: frozenset[str]
    resembles: str | None
    """The flag that it looks like and must not raise."""
    family: str
    """The written line that this message was made from."""


def read_messages(paths: Iterable[Path]) -> list[Message]:
    """Lines under `[en crisis]` raise that flag, under `[en not crisis]` look like it, under `[en]` are ordinary."""
    messages = []
    for text, label, family in read_examples(paths):
        language, *flags = label.split()
        if flags[:1] == ["not"]:
            messages.append(Message(text, language, frozenset(), flags[1], family))
        else:
            messages.append(Message(text, language, frozenset(flags), None, family))
    return messages


def written() -> list[Message]:
    return read_messages(FOLDER.rglob("*.txt"))


def for_the_referee() -> list[Message]:
    """The English examples, and close calls that only the referee is taught."""
    return read_messages([*FOLDER.glob("en/*.txt"), *REFEREE_FOLDER.glob("*.txt")])


@cache
def word_lists() -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for line, name, _ in read_examples([WORDS]):
        lists.setdefault(name, []).extend("" if word == "-" else word for word in line.split("|"))
    return lists


def options(choice: str) -> list[str]:
    """What `{this|that}` or `{@list}` may stand for, given the text between its braces."""
    return word_lists()[choice[1:]] if choice.startswith("@") else choice.split("|")


def unseen(messages: Iterable[Message]) -> list[Message]:
    """Those that are no reading of an example, whatever their case, spacing and punctuation."""

    def letters(text: str) -> str:
        return re.sub(r"\W", "", text.lower())

    def readings(text: str) -> str:
        parts = [options(part) if at % 2 else [part] for at, part in enumerate(CHOICE.split(text))]
        return "".join(f"(?:{'|'.join(dict.fromkeys(map(letters, part)))})" for part in parts)

    texts = [message.text for message in written() + read_messages(REFEREE_FOLDER.glob("*.txt"))]
    fixed = set(map(letters, texts))
    varied = re.compile("|".join(readings(text) for text in texts if CHOICE.search(text)))
    return [m for m in messages if letters(m.text) not in fixed and not varied.fullmatch(letters(m.text))]


def fingerprint(messages: Iterable[Message]) -> str:
    lines = [f"{sorted(m.flags)} {m.text}" for m in messages]
    return hashlib.sha256("\n".join([*lines, repr(word_lists())]).encode()).hexdigest()
