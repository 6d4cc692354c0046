"""How the sample creator's saved replies meet a newcomer's messages: `python -m benchmarks.saved_replies`."""

import argparse
import asyncio
import statistics
import time
from collections import Counter
from importlib.resources import files
from pathlib import Path

from ruamel.yaml import YAML

from stagedoor.domain.creator import Creator
from stagedoor.language.detect import detect_language
from stagedoor.language.matching import closest
from training.fitting import read_examples

HELD_OUT = Path(__file__).with_name("newcomer_messages.txt")


async def answers(path: Path, *, show: bool) -> None:
    document = (files("stagedoor.cli") / "sample" / "creator.yaml").read_text(encoding="utf-8")
    replies = Creator.model_validate(YAML(typ="safe").load(document)).saved_replies
    # The sample gives each topic in English, then in French.
    topics = [replies[number - number % 2].when[0] for number in range(len(replies))]
    outcomes: dict[str, Counter[str]] = {"With a saved reply": Counter(), "With none": Counter()}
    for example in read_examples([path]):
        language = detect_language(example.text) or "en"
        matches = await closest(example.text, [reply.when if reply.language == language else [] for reply in replies])
        topic = next((topics[match.index] for match in matches if match.close), "none")
        outcome = "left to a person" if topic == "none" else "right" if topic == example.label else "wrong"
        outcomes["With none" if example.label == "none" else "With a saved reply"][outcome] += 1
        if show and topic != example.label:
            print(f"{example.text} -> {topic} ({matches[0].score:.2f} {topics[matches[0].index]})")
    for name, counts in outcomes.items():
        shares = ", ".join(f"{outcome} {count / counts.total():.0%}" for outcome, count in counts.most_common())
        print(f"{name} ({counts.total()} messages): {shares}")


async def speed() -> None:
    groups = [[f"question {number}"] for number in range(10_000)]
    await closest("hello", groups)
    seconds = []
    for number in range(30):
        started = time.perf_counter()
        await closest(f"any tips for week {number}?", groups)
        seconds.append(time.perf_counter() - started)
    print(f"One new message against 10,000 saved replies: {1000 * statistics.median(seconds):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--messages", type=Path, help="measure these messages instead, and list the misses")
    messages = parser.parse_args().messages
    asyncio.run(answers(messages or HELD_OUT, show=bool(messages)))
    if not messages:
        asyncio.run(speed())


if __name__ == "__main__":
    main()
