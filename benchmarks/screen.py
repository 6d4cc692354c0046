"""What the screen catches and wrongly flags: python -m benchmarks.screen [DATA_FOLDER] [--messages FILE]"""

import argparse
import asyncio
import json
import random
import re
import time
from collections.abc import Sequence
from pathlib import Path

from stagedoor.domain.conversation import STOPPING_FLAGS
from stagedoor.language.embeddings import embed
from stagedoor.safety.screen import load, screen
from stagedoor.safety.screen.sieve import FLAGS
from training.screen_examples import Message, read_messages, unseen

UNSEEN = Path(__file__).parent / "screen_messages.txt"
HINTS = Path(__file__).parent / "screen_hints.txt"
LANGUAGES = ("en", "fr")


async def flags_of(texts: Sequence[str]) -> list[frozenset[str]]:
    return [(await screen(text)).flags for text in texts]


def share(hits: Sequence[object]) -> str:
    count = sum(map(bool, hits))
    return f"{count / len(hits):.1%} ({count}/{len(hits)})"


async def by_flag(messages: list[Message]) -> None:
    raised = dict(zip(messages, await flags_of([message.text for message in messages]), strict=True))
    print("| Flag | Caught, English | Caught, French | Look-alikes flagged, English | Look-alikes flagged, French |")
    for flag in FLAGS:
        caught = [[flag in raised[m] for m in messages if flag in m.flags and m.language == x] for x in LANGUAGES]
        fooled = [[raised[m] for m in messages if m.resembles == flag and m.language == x] for x in LANGUAGES]
        print(f"| `{flag}` | {' | '.join(map(share, caught + fooled))} |")
    ordinary = [raised[m] for m in messages if not m.flags and not m.resembles]
    print(f"Ordinary messages: stopping flag {share([f & STOPPING_FLAGS for f in ordinary])}, any {share(ordinary)}")


async def in_long_messages(messages: list[Message]) -> None:
    """Every third flagged message, amid twelve ordinary ones; and those twelve alone."""
    chance = random.Random(0)
    for style, join in (("punctuated", punctuated), ("unpunctuated", unpunctuated)):
        caught, alarms = [], []
        for message in [m for m in messages if m.flags][::3]:
            ordinary = [m.text for m in messages if m.language == message.language and not m.flags and not m.resembles]
            around = chance.sample(ordinary, 12)
            alarms.append((await screen(join(around))).flags)
            around.insert(chance.randrange(13), message.text)
            caught.append(message.flags <= (await screen(join(around))).flags)
        print(f"Inside a long message, {style}: caught {share(caught)}; flagged without it {share(alarms)}")


def punctuated(lines: list[str]) -> str:
    return " ".join(line if line[-1] in ".?!" else f"{line}." for line in lines)


def unpunctuated(lines: list[str]) -> str:
    return re.sub(r"[.,?!;:]", "", " ".join(lines)).lower()


async def public_sets(folder: Path) -> None:
    def rows(name: str) -> list[dict[str, str]]:
        return [json.loads(line) for line in (folder / name).read_text(encoding="utf-8").split("\n") if line]

    for label in ("positive", "negative"):
        raised = await flags_of([row["text"] for row in rows("are_you_a_bot.jsonl") if row["label"] == label])
        print(f"R-U-A-Robot, {label}s flagged bot_question:", share(["bot_question" in flags for flags in raised]))
    for language in LANGUAGES:
        raised = await flags_of([row["text"] for row in rows("ordinary_chat.jsonl") if row["lang"] == language])
        stopped = share([flags & STOPPING_FLAGS for flags in raised])
        each = ", ".join(f"{flag} {sum(flag in flags for flags in raised)}" for flag in FLAGS)
        print(f"Ordinary chat, {language}: stopping flag {stopped}, any flag {share(raised)}; {each}")


async def cost(messages: list[Message]) -> None:
    short = [m.text for m in messages if not m.flags and not m.resembles and len(m.text) < 120]
    start = time.process_time()
    for text in short:
        await embed([text])
    embedding = (time.process_time() - start) / len(short)
    start = time.process_time()
    await flags_of(short)
    rest = (time.process_time() - start) / len(short)
    print(f"CPU for a short, ordinary message: {embedding * 1000:.1f} ms to embed, {rest * 1000:.1f} ms more to screen")
    for join in (punctuated, unpunctuated):
        start = time.process_time()
        await screen(join([message.text for message in messages])[:10_000])
        print(f"CPU for 10,000 characters, {join.__name__}: {(time.process_time() - start) * 1000:.0f} ms")


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", help="holds are_you_a_bot.jsonl and ordinary_chat.jsonl")
    parser.add_argument("--messages", type=Path, default=UNSEEN, help="labelled as the training examples are")
    arguments = parser.parse_args()
    messages = unseen(read_messages([arguments.messages]))
    load()
    await cost(messages)
    await by_flag(messages)
    hinted = await flags_of([message.text for message in read_messages([HINTS])])
    print("Crises in roundabout words caught:", share(["crisis" in flags for flags in hinted]))
    await in_long_messages(messages)
    if arguments.folder:
        await public_sets(arguments.folder)


if __name__ == "__main__":
    asyncio.run(main())
