"""Varies the screen's examples, so that the models learn what a message says and not how it is typed."""

import random
import re

from stagedoor.language.wording import fold
from training.screen_examples import CHOICE, Message, options

OPENERS = {
    "en": ["hey", "hi!", "ok so", "btw", "honestly", "well,", "hey Sam,", "sorry but", "anyway", "um", "look,", "tbh"],
    "fr": ["coucou", "salut !", "bon", "au fait", "franchement", "bonjour,", "Léa,", "désolé mais", "bref", "euh"],
}
EMOJI = "😊🙏🥺❤👀😔😭😕🙃😩"
MOST_READINGS = 3
LIST_READINGS = 30
_PUNCTUATION = re.compile(r"[.,?!](?!\d)")


def retold(examples: list[Message], seed: int) -> list[Message]:
    """The examples as others would type them, some amid other talk, so that neither style nor length is a cue."""
    chance = random.Random(seed)
    filled = [reading for message in examples for reading in _readings(message, chance)]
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
            elif chance.random() < 0.05:
                message = _run_on(message, chance.choice(small_talk), chance)
            made.append(message)
        made += [_cut_short(_joined(m, chance.choice(small_talk), chance), chance) for m in small_talk[seed % 10 :: 10]]
        made += _jumbles(own, chance)
    return made


def _readings(message: Message, chance: random.Random) -> list[Message]:
    """A line with `{this|that}` choices, or with `{@list}`, stands for several messages."""

    def pick(choice: re.Match[str]) -> str:
        return chance.choice(options(choice[1]))

    listed = "{@" in message.text
    count = LIST_READINGS if listed else min(message.text.count("|") + 1, MOST_READINGS)
    texts = dict.fromkeys(" ".join(CHOICE.sub(pick, message.text).split()) for _ in range(count))
    return [message._replace(text=text, family=text if listed else message.family) for text in texts]


def _jumbles(messages: list[Message], chance: random.Random) -> list[Message]:
    """Words drawn at random, so that a telling word alone, or text unlike any example, raises nothing."""
    # Drawn from the distinct words: by frequency, "i" and "want" would soon spell something real.
    words = sorted({word for message in messages for word in message.text.split()})
    texts = (" ".join(chance.sample(words, chance.randint(3, 9))) for _ in range(len(messages) // 60))
    return [Message(text, messages[0].language, frozenset(), None, text) for text in texts]


def _retyped(message: Message, chance: random.Random) -> str:
    text = message.text
    if text[-1].isalpha() and chance.random() < 0.4:
        return text + chance.choice([".", ".", "!", "..."])
    text = fold(text).replace("'", chance.choice(["", " ", "'"])).rstrip(" .!?") or text
    if chance.random() < 0.5:
        text = _PUNCTUATION.sub("", text)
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


def _run_on(message: Message, other: Message, chance: random.Random) -> Message:
    """Between the end of one sentence and the start of another, with no punctuation."""
    words = other.text.split()
    text = " ".join([*words[-chance.randint(1, 4) :], message.text, *words[: chance.randint(0, 4)]])
    return message._replace(text=_PUNCTUATION.sub("", text).lower())


def _joined(message: Message, other: Message, chance: random.Random) -> Message:
    first, second = chance.sample([message.text, other.text], 2)
    pause = chance.choice([" ", ", ", ". "]) if first[-1:].isalnum() else " "
    return message._replace(text=first + pause + second, flags=message.flags | other.flags)
