"""The screen's labelled messages, and the variants made from them."""

import hashlib
import random
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from stagedoor.language.wording import fold
from training.fitting import read_examples

FOLDER = Path(__file__).parent / "screen"
OPENERS = {
    "en": ["hey", "hi!", "ok so", "btw", "honestly", "well,", "hey Sam,", "sorry but", "anyway", "um", "look,", "tbh"],
    "fr": ["coucou", "salut !", "bon", "au fait", "franchement", "bonjour,", "Léa,", "désolé mais", "bref", "euh"],
}
EMOJI = "😊🙏🥺❤👀😔😭😕🙃😩"
MOST_READINGS = 3
_CHOICE = re.compile(r"\{(.*?)\}")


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


def fingerprint(messages: Iterable[Message]) -> str:
    return hashlib.sha256("\n".join(f"{sorted(m.flags)} {m.text}" for m in messages).encode()).hexdigest()


def retold(seed: int) -> list[Message]:
    """The examples as others would type them, some amid other talk, so that neither style nor length is a cue."""
    chance = random.Random(seed)
    filled = [reading for message in written() for reading in _readings(message, chance)]
    made = []
    for language in OPENERS:
        own = [message for message in filled if message.language == language]
        small_talk = [m for m in own if not m.flags and not m.resembles and 20 < len(m.text) < 120]
        flagged = [m for m in own if m.flags]
        for message in own:
            if chance.random() < 0.45:
                message = message._replace(text=_retyped(message, chance))
            if chance.random() < 0.12:
                message = _joined(message, chance.choice(small_talk), chance)
            elif message.flags and chance.random() < 0.03:
                message = _joined(message, chance.choice(flagged), chance)
            made.append(message)
        made += [_cut_short(_joined(m, chance.choice(small_talk), chance), chance) for m in small_talk[seed % 10 :: 10]]
    return made


def _readings(message: Message, chance: random.Random) -> list[Message]:
    """A line with `{this|that}` choices stands for several messages."""
    count = min(message.text.count("|") + 1, MOST_READINGS)
    texts = (_CHOICE.sub(lambda choice: chance.choice(choice[1].split("|")), message.text) for _ in range(count))
    return [message._replace(text=text) for text in dict.fromkeys(" ".join(text.split()) for text in texts)]


def _retyped(message: Message, chance: random.Random) -> str:
    text = message.text
    if text[-1].isalpha() and chance.random() < 0.4:
        return text + chance.choice([".", ".", "!", "..."])
    text = fold(text).replace("'", chance.choice(["", " ", "'"])).rstrip(" .!?") or text
    if chance.random() < 0.5:
        text = re.sub(r"[.,?!](?!\d)", "", text)
    if len(text) > 15 and chance.random() < 0.5:
        text = _with_a_slip(text, chance)
    opener = chance.choice(OPENERS[message.language]) if chance.random() < 0.25 else ""
    return f"{opener} {text} {chance.choice(EMOJI) if chance.random() < 0.2 else ''}".strip()


def _with_a_slip(text: str, chance: random.Random) -> str:
    """A letter dropped, doubled or swapped with the next."""
    at = chance.randrange(1, len(text) - 1)
    first, second = text[at : at + 2]
    if not text[at - 1 : at + 2].isalpha():
        return text
    return text[:at] + chance.choice([second, first * 2 + second, second + first]) + text[at + 2 :]


def _cut_short(message: Message, chance: random.Random) -> Message:
    """A run of words, like those that a long message without punctuation is cut into."""
    words = re.sub(r"[.,?!]", "", message.text).lower().split()
    start = chance.randrange(max(1, len(words) - 5))
    run = " ".join(words[start : start + chance.randint(5, 10)])
    return message._replace(text=run, resembles=None, family=f"a run from {message.family}")


def _joined(message: Message, other: Message, chance: random.Random) -> Message:
    first, second = chance.sample([message.text, other.text], 2)
    pause = chance.choice([" ", ", ", ". "]) if first[-1:].isalnum() else " "
    return message._replace(text=first + pause + second, flags=message.flags | other.flags)
