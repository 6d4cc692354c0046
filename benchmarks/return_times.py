"""How often `return_time` is right: python -m benchmarks.return_times DATA_FOLDER

Prints totals only, so that no set leaks into the grammar.
"""

import argparse
import csv
import json
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from stagedoor.language.return_times import return_time

MESSAGES = {
    "Whole messages, development": "return_messages.csv",
    "Whole messages, held out, written blind": "return_messages_blind.csv",
    "Whole messages, held out, second set": "return_messages_held_out.csv",
}
CARRIERS = {"en": "I'll be back {}", "fr": "je reviens {}"}


def is_right(text: str, now: str, zone: ZoneInfo, start: str, end: str) -> bool:
    """All times are local. An empty `start` means that the message names no return."""

    def local(moment: str) -> datetime:
        return datetime.fromisoformat(moment).replace(tzinfo=zone)

    answer = return_time(text, local(now), zone)
    if not start:
        return answer is None
    return answer is not None and local(start) <= answer < local(end)


def report(name: str, results: list[bool]) -> None:
    print(f"{name:<44}{sum(results):>4} of {len(results):<5}{sum(results) / len(results):.1%}")


def measure_expressions(folder: Path) -> None:
    rows = [json.loads(line) for line in (folder / "return_times.jsonl").read_text("utf-8").splitlines()]
    rows = [row for row in rows if not row["convention"]]

    def check(row: dict[str, str], carrier: str = "{}") -> bool:
        return is_right(carrier.format(row["text"]), row["reference"], ZoneInfo("UTC"), row["start"], row["end"])

    report("Public expressions", [check(row) for row in rows])
    for language in CARRIERS:
        report(f"  {language}", [check(row) for row in rows if row["lang"] == language])
    report('  after "I\'ll be back" or "je reviens"', [check(row, CARRIERS[row["lang"]]) for row in rows])


def measure_messages(name: str, file_name: str) -> None:
    with Path(__file__).with_name(file_name).open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    results = [is_right(row["text"], row["now"], ZoneInfo(row["zone"]), row["start"], row["end"]) for row in rows]
    report(name, results)
    report("  with a return time", [right for right, row in zip(results, rows, strict=True) if row["start"]])
    report("  with none", [right for right, row in zip(results, rows, strict=True) if not row["start"]])


def measure_false_alarms(folder: Path) -> None:
    lines = (folder / "ordinary_chat.jsonl").read_text("utf-8").splitlines()
    results = [is_right(json.loads(line)["text"], "2027-03-10T12:00", ZoneInfo("UTC"), "", "") for line in lines]
    report("Ordinary chat read as naming no return", results)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds return_times.jsonl and ordinary_chat.jsonl")
    data = parser.parse_args().folder
    measure_expressions(data)
    for entry in MESSAGES.items():
        measure_messages(*entry)
    measure_false_alarms(data)
