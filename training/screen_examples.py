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
MOST_READINGS = 14
_CHOICE = re.compile(r"\{(.*?)\}")


class Message(NamedTuple):
    text: str
    language: str
    flags: frozenset[str]
    resembles: str | None
    """The flag that it looks like and must not raise."""
    family: str
    """The message that this one is a variant of. A family is never split between folds."""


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
    return [filled for message in read_messages(FOLDER.glob("*.txt")) for filled in _filled_in(message)]


def _filled_in(message: Message) -> list[Message]:
    """A line with `{this|that}` choices stands for several of its readings, all of one family."""
    chance = random.Random(message.text)
    count = min(message.text.count("|") + 1, MOST_READINGS)
    texts = (_CHOICE.sub(lambda choice: chance.choice(choice[1].split("|")), message.text) for _ in range(count))
    return [message._replace(text=text) for text in dict.fromkeys(" ".join(text.split()) for text in texts)]


def fingerprint(messages: Iterable[Message]) -> str:
    return hashlib.sha256("\n".join(f"{sorted(m.flags)} {m.text}" for m in messages).encode()).hexdigest()


def variants(messages: list[Message]) -> list[Message]:
    """Each message as someone else would type it, and amid other talk, so that neither style nor length is a cue."""
    made = []
    for language in OPENERS:
        own = [message for message in messages if message.language == language]
        small_talk = [m for m in own if not m.flags and not m.resembles and len(m.text) > 20]
        flagged = [m for m in own if m.flags]
        for message in own:
            chance = random.Random(message.text)
            if message.text == message.family or chance.random() < 0.3:
                made.append(message._replace(text=_retyped(message, chance)))
                made.append(_joined(message, chance.choice(small_talk), chance))
            if not message.flags and not message.resembles and chance.random() < 0.7:
                made.append(_cut_short(_joined(message, chance.choice(small_talk), chance), chance))
            if message.flags and chance.random() < 0.15:
                made.append(_joined(message, chance.choice(flagged), chance))
    return made


def _retyped(message: Message, chance: random.Random) -> str:
    text = message.text
    if text.islower() and chance.random() < 0.6:
        return text[0].upper() + text[1:] + ("." if text[-1].isalpha() else "")
    text = fold(text).replace("'", chance.choice(["", " ", "'"])).rstrip(" .!?") or text
    if len(text) > 15 and chance.random() < 0.4:
        slip = chance.randrange(len(text))
        text = text[:slip] + text[slip + 1 :] if text[slip].isalpha() else text
    return (
        f"{chance.choice(['', *OPENERS[message.language]])} {text} {chance.choice(['', chance.choice(EMOJI)])}".strip()
    )


def _cut_short(message: Message, chance: random.Random) -> Message:
    """A run of words, like those that a long message without punctuation is cut into."""
    words = re.sub(r"[.,?!]", "", message.text).lower().split()
    start = chance.randrange(max(1, len(words) - 5))
    return message._replace(text=" ".join(words[start : start + chance.randint(5, 10)]), resembles=None)


def _joined(message: Message, other: Message, chance: random.Random) -> Message:
    first, second = chance.sample([message.text, other.text], 2)
    pause = chance.choice([" ", ", ", ". "]) if first[-1].isalnum() else " "
    return message._replace(text=first + pause + second, flags=message.flags | other.flags)
