"""How often a fan is around at the predicted time: python -m benchmarks.contact_time DATA_FOLDER"""

import argparse
import asyncio
import csv
from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from statistics import mean
from zoneinfo import ZoneInfo

from benchmarks.installation import BY, installation
from stagedoor.domain.conversation import Message
from stagedoor.operations.creators import put_creator
from stagedoor.operations.fans import get_fan
from stagedoor.operations.messages import import_history

ZONE = ZoneInfo("Etc/GMT+7")  # UTC-7: these names carry the opposite sign.
MIN_MESSAGES = 30
LEARNING_SHARE = 0.7


def read_people(folder: Path) -> list[list[datetime]]:
    people = defaultdict(list)
    with (folder / "contact_times.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            people[row["person"]].append(datetime.fromtimestamp(int(row["unix_time"]), UTC).astimezone(ZONE))
    return [sorted(moments) for moments in people.values() if len(moments) >= MIN_MESSAGES]


def day_of(moment: datetime) -> date:
    return (moment - timedelta(hours=6)).date()


def is_near(moment: datetime, predicted: time) -> bool:
    gap = abs((moment.hour - predicted.hour) * 60 + moment.minute - predicted.minute + moment.second / 60)
    return min(gap, 24 * 60 - gap) <= 60


def days_hit(later: list[datetime], predicted: time) -> float:
    return len({day_of(moment) for moment in later if is_near(moment, predicted)}) / len(set(map(day_of, later)))


async def predict(pasts: list[list[datetime]]) -> list[time | None]:
    """Each person becomes a fan of one creator, and the prediction is read from their card."""
    async with installation() as box:
        await put_creator(box.runtime, "all", {"name": "All", "timezone": ZONE.key}, BY)
        for fan, past in enumerate(pasts):
            history = [Message(str(number), "fan", "hi", moment) for number, moment in enumerate(past)]
            await import_history(box.runtime, "all", str(fan), history)
        cards = [await get_fan(box.runtime, "all", str(fan)) for fan in range(len(pasts))]
    return [time.fromisoformat(card.contact_time) if card.contact_time else None for card in cards]


def measure(people: list[list[datetime]]) -> None:
    pasts = [moments[: int(len(moments) * LEARNING_SHARE)] for moments in people]
    scores = defaultdict(list)
    for moments, past, predicted in zip(people, pasts, asyncio.run(predict(pasts)), strict=True):
        if later := [moment for moment in moments if day_of(moment) > day_of(past[-1])]:
            # What the engine does while a fan's habits are unknown.
            fallback = (past[-1] + timedelta(hours=8)).time()
            scores["Last message + 8 h"].append(days_hit(later, fallback))
            scores["Best contact time"].append(days_hit(later, predicted or fallback))
    for name, shares in scores.items():
        print(f"{name:<34}{mean(shares):.1%} of days hit, over {len(shares)} people")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds contact_times.csv")
    measure(read_people(parser.parse_args().folder))
