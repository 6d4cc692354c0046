"""Recall and speed of memory search, as the API runs it: python -m benchmarks.memory DATA_FOLDER"""

import argparse
import asyncio
import json
import time
from collections.abc import Awaitable
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from statistics import mean, median, quantiles
from typing import Any

from benchmarks.installation import BY, NOW, installation
from stagedoor.channels.base import Incoming
from stagedoor.domain.conversation import Message
from stagedoor.jobs.inbox import receive
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.sandbox import Sandbox
from stagedoor.operations.creators import put_creator
from stagedoor.operations.fans import FanChange, change_fan
from stagedoor.operations.messages import import_history, search_memory

Row = dict[str, Any]
SIZE = 10_000
THINGS = ["run", "recipe", "trail", "stretch", "race", "swim", "hike"]


def read(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


async def name_speakers(runtime: Runtime, chat: str, fan: str | None, creator: str) -> None:
    await put_creator(runtime, chat, {"name": creator}, BY)
    await change_fan(runtime, chat, "fan", FanChange(name=fan), BY)


async def recall(runtime: Runtime, questions: list[Row]) -> float:
    shares = []
    for question in questions:
        hits = await search_memory(runtime, question["conversation"], "fan", question["text"], 10)
        evidence = set(question["evidence"])
        shares.append(len(evidence & {hit.id for hit in hits}) / len(evidence))
    return mean(shares)


async def measure_recall(runtime: Runtime, turns: list[Row], questions: list[Row]) -> None:
    """Each conversation is a creator with one fan: whoever speaks first."""
    chats = dict.fromkeys(turn["conversation"] for turn in turns)
    for chat in chats:
        own = [turn for turn in turns if turn["conversation"] == chat]
        fan, creator = dict.fromkeys(turn["speaker"] for turn in own)
        await name_speakers(runtime, chat, fan, creator)
        history = [
            Message(turn["id"], "fan" if turn["speaker"] == fan else "creator", turn["text"], moment(turn["date"]))
            for turn in own
        ]
        await import_history(runtime, chat, "fan", history)
    print(f"Recall@10 with the speakers' names: {await recall(runtime, questions):.1%}")
    for chat in chats:
        await name_speakers(runtime, chat, None, "Creator")
    print(f"Recall@10 without them: {await recall(runtime, questions):.1%}")


def moment(date: str) -> datetime:
    return datetime.fromisoformat(date).replace(tzinfo=UTC)


async def milliseconds(action: Awaitable[object]) -> float:
    start = time.perf_counter()
    await action
    return (time.perf_counter() - start) * 1000


async def measure_speed(box: Sandbox, questions: list[Row]) -> None:
    runtime, numbers = box.runtime, count()
    document = {
        "name": "Maya",
        "mode": "auto",
        "autoreply": {"burst_seconds": 0, "typing": False},
        "saved_replies": [{"when": ["how do I start?"], "say": "With ten minutes a day."}],
        "knowledge": [{"text": f"{THINGS[n % 7]} number {n} is a good one"} for n in range(SIZE)],
    }
    await put_creator(runtime, "large", document, BY)

    async def reply() -> None:
        fan = str(next(numbers))
        await receive(runtime, Incoming("large", fan, "webhook", "1", f"how do I start, on day {fan}?"))
        await box.settle()

    alone = median([await milliseconds(reply()) for _ in range(20)])
    history = [Message(str(n), "fan", f"I liked {THINGS[n % 7]} {n}", NOW - timedelta(hours=n)) for n in range(SIZE)]
    importing, during = asyncio.create_task(import_history(runtime, "large", "fan", history)), []
    while not importing.done():
        during.append(await milliseconds(reply()))
        await asyncio.sleep(0.2)
    await importing
    print(
        f"A builtin reply during an import of {SIZE:,} messages: median {median(during):.0f} ms,"
        f" {median(during) / alone:.1f} times that without; slowest {max(during):.0f} ms"
    )
    # The number makes each query new, so that it has to be embedded.
    queries = [f"{question['text']} {number}" for number, question in enumerate(questions[:300])]
    first, *rest = [await milliseconds(search_memory(runtime, "large", "fan", query, 5)) for query in queries]
    print(
        f"A search over them and {SIZE:,} notes: median {median(rest):.0f} ms,"
        f" 95th percentile {quantiles(rest, n=20)[-1]:.0f} ms; {first:.0f} ms the first time"
    )


async def main(folder: Path) -> None:
    questions = read(folder / "memory_questions.jsonl")
    async with installation() as box:
        await measure_recall(box.runtime, read(folder / "memory_turns.jsonl"), questions)
        await measure_speed(box, questions)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds memory_turns.jsonl and memory_questions.jsonl")
    asyncio.run(main(parser.parse_args().folder))
