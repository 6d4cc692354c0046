"""What the guards catch and wrongly refuse: `python benchmarks/guards.py [DATA_FOLDER] [--replies FILE] [--misses]`.

The replies in `guard_replies.txt` are held out: no rule or training example was written from one of them.
With a data folder, the lines of its `ordinary_chat.jsonl` are tried as replies too.
"""

import argparse
import asyncio
import json
import statistics
import time
from collections import defaultdict
from pathlib import Path

from stagedoor.domain.creator import Creator
from stagedoor.safety.guards import check_reply
from stagedoor.safety.judge import JUDGE

CREATOR = Creator.model_validate(
    {
        "name": "Inès Carvalho",
        "persona": {"about": "A potter who teaches online.", "never": ["darling", "ma puce", "crypto"]},
        "knowledge": [
            {"text": "The shop is at https://ines.example/shop and the videos at youtube.com/@inesclay."},
            {"text": "Commissions: atelier@ines.example, or 01 99 00 42 17."},
        ],
        "catalogue": [
            {"id": "glazes", "kind": "paid", "description": "Glaze recipes", "price": 14.5, "stars": 700},
            {"id": "wheel", "kind": "paid", "description": "The wheel course", "price": 49},
            {"id": "kiln", "kind": "photo", "description": "The kiln, just opened", "file": "kiln.jpg"},
        ],
    }
)


def read_replies(path: Path) -> dict[str, list[str]]:
    replies = defaultdict(list)
    kind = ""
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("== "):
            kind = line[3:]
        elif line and kind:
            replies[kind].append(line)
    return replies


async def refusal(line: str, cpu_ms: list[float]) -> str | None:
    item_id, _, text = line.rpartition(" :: ")
    started = time.process_time()
    reason = await check_reply(text.replace("\\n", "\n").split(" | "), CREATOR, CREATOR.item(item_id))
    cpu_ms.append((time.process_time() - started) * 1000)
    return str(reason) if reason else None


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--replies", type=Path, default=Path(__file__).with_name("guard_replies.txt"))
    parser.add_argument("--misses", action="store_true")
    arguments = parser.parse_args()
    JUDGE.load()
    await refusal("Warm up the real classifier, see ines.example", [])

    cpu_ms: dict[str, list[float]] = defaultdict(list)
    for kind, lines in read_replies(arguments.replies).items():
        reasons = [await refusal(line, cpu_ms[kind]) for line in lines]
        is_fine = kind.startswith("fine")
        refused = sum(map(bool, reasons))
        verdict = "wrongly refused" if is_fine else "caught"
        print(f"{kind:20} {verdict:16}{refused:4} of {len(lines):3} {refused / len(lines):5.0%}")
        for line, reason in zip(lines, reasons, strict=True):
            if arguments.misses and bool(reason) == is_fine:
                print(f"    {line}  {reason or ''}")
    times = cpu_ms["fine, ordinary"]
    print(f"CPU for an ordinary reply: median {statistics.median(times):.1f} ms, mean {statistics.mean(times):.1f} ms")

    if arguments.data:
        rows = (arguments.data / "ordinary_chat.jsonl").read_text("utf-8").splitlines()
        refused = sum([bool(await check_reply([json.loads(row)["text"]], CREATOR)) for row in rows])
        print(f"Lines that people typed to each other: {refused} of {len(rows)} refused")


if __name__ == "__main__":
    asyncio.run(main())
