"""Accuracy of the built-in intent classifier and language detector: `python -m benchmarks.intent [DATA_FOLDER]`."""

import argparse
import asyncio
import json
import time
from pathlib import Path

import psutil

from stagedoor.language import embeddings
from stagedoor.language.detect import detect_language
from stagedoor.language.intent import read_intent
from training.fitting import read_examples

HELD_OUT = Path(__file__).with_name("intent_messages.txt")
DEVELOPMENT = Path(__file__).with_name("intent_development.txt")


def share(name: str, outcomes: list[bool]) -> None:
    print(f"{name:<44}{sum(outcomes) / max(1, len(outcomes)):7.1%}  ({sum(outcomes)} of {len(outcomes)})")


async def labelled(name: str, path: Path) -> None:
    rows = [(example.label, *await read_intent(example.text)) for example in read_examples([path])]
    share(f"{name} messages read rightly", [label == read for label, read, _ in rows])
    for intent in ("text", "photo", "paid", "voice"):
        share(f"  {intent}", [label == read for label, read, _ in rows if label == intent])
    for low, high in ((0, 49), (50, 89), (90, 100)):
        share(f"  scored {low} to {high}", [label == read for label, read, score in rows if low <= score <= high])


async def ordinary_chat(folder: Path) -> None:
    rows = [json.loads(line) for line in (folder / "ordinary_chat.jsonl").read_text(encoding="utf-8").splitlines()]
    started = time.process_time()
    readings = [await read_intent(row["text"]) for row in rows]
    seconds = time.process_time() - started
    share("Ordinary chat read as text", [intent == "text" for intent, _ in readings])
    share("  with a score of 80 or more", [intent == "text" and score >= 80 for intent, score in readings])
    share("  scored under 50", [score < 50 for _, score in readings])
    languages = [(row["lang"], detect_language(row["text"])) for row in rows]
    share("Language right", [found == language for language, found in languages])
    share("  wrong, rather than unknown", [found not in (language, None) for language, found in languages])
    print(f"Processor time a message: {1000 * seconds / len(rows):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, help="the folder that holds ordinary_chat.jsonl")
    folder = parser.parse_args().data
    before = psutil.Process().memory_info().rss
    embeddings.load()
    asyncio.run(labelled("Held-out", HELD_OUT))
    asyncio.run(labelled("Development", DEVELOPMENT))
    if folder:
        asyncio.run(ordinary_chat(folder))
    print(f"Memory added by the models: {(psutil.Process().memory_info().rss - before) / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
