"""Recall and speed of memory search: python benchmarks/memory.py DATA_FOLDER"""

import argparse
import json
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, quantiles
from typing import Any

from stagedoor.language.embeddings import embed_now
from stagedoor.memory.index import Entry, Index, rank

Row = dict[str, Any]
SIZE = 10_000


def read_embedded(path: Path) -> list[Row]:
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    vectors = embed_now([row["text"] for row in rows])
    return [row | {"vector": vector} for row, vector in zip(rows, vectors, strict=True)]


def as_messages(turns: list[Row]) -> list[Entry]:
    """Whoever speaks first is the fan."""
    return [
        Entry(
            id=turn["id"],
            text=turn["text"],
            source="message",
            vector=turn["vector"],
            author="fan" if turn["speaker"] == turns[0]["speaker"] else "creator",
            sent_at=datetime.fromisoformat(turn["date"]).replace(tzinfo=UTC),
            speaker=turn["speaker"],
        )
        for turn in turns
    ]


def recall(chats: dict[str, list[Entry]], questions: list[Row], stored: Callable[[Entry], Entry]) -> float:
    indexes = {name: Index(map(stored, messages)) for name, messages in chats.items()}
    shares = []
    for question in questions:
        hits = rank(question["text"], question["vector"], [indexes[question["conversation"]]], limit=10)
        evidence = set(question["evidence"])
        shares.append(len(evidence & {hit.id for hit in hits}) / len(evidence))
    return mean(shares)


def measure_recall(chats: dict[str, list[Entry]], questions: list[Row]) -> None:
    variants: dict[str, Callable[[Entry], Entry]] = {
        "names and dates known": lambda entry: entry,
        "no names": lambda entry: replace(entry, speaker=""),
        "no names, no dates": lambda entry: replace(entry, speaker="", sent_at=None),
        "no names, only the fan embedded": lambda entry: replace(
            entry, speaker="", vector=entry.vector if entry.author == "fan" else None
        ),
    }
    for name, stored in variants.items():
        print(f"Recall@10, {name:<34}{recall(chats, questions, stored):.1%}")


def milliseconds(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - start) * 1000


def measure_speed(entries: list[Entry], questions: list[Row]) -> None:
    repeated = [replace(entry, id=str(number)) for number, entry in enumerate(islice(cycle(entries), SIZE))]
    notes, messages = Index(replace(entry, source="knowledge", speaker="") for entry in repeated), Index()
    print(f"Indexing {SIZE:,} embedded messages: {milliseconds(messages.extend, repeated):.0f} ms")
    searches = [milliseconds(rank, row["text"], row["vector"], [notes, messages], 5) for row in questions]
    percentiles = quantiles(searches, n=100)
    print(
        f"Ranking them with {SIZE:,} notes: median {percentiles[49]:.1f} ms, 95th percentile {percentiles[94]:.1f} ms"
    )
    print(f"Adding one message: mean {mean(milliseconds(messages.extend, [entry]) for entry in entries):.2f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds memory_turns.jsonl and memory_questions.jsonl")
    folder = parser.parse_args().folder
    turns = read_embedded(folder / "memory_turns.jsonl")
    questions = read_embedded(folder / "memory_questions.jsonl")
    names = dict.fromkeys(turn["conversation"] for turn in turns)
    chats = {name: as_messages([turn for turn in turns if turn["conversation"] == name]) for name in names}
    measure_recall(chats, questions)
    measure_speed([entry for messages in chats.values() for entry in messages], questions)
