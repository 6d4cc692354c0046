"""How often a fan is around at the predicted time: python benchmarks/contact_time.py DATA_FOLDER"""

import argparse
import csv
from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from statistics import mean
from zoneinfo import ZoneInfo

from stagedoor.language.contact_time import contact_time, crowd_prior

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


def measure(people: list[list[datetime]]) -> None:
    pasts = [moments[: int(len(moments) * LEARNING_SHARE)] for moments in people]
    scores = defaultdict(list)
    for person, (moments, past) in enumerate(zip(people, pasts, strict=True)):
        later = [moment for moment in moments if day_of(moment) > day_of(past[-1])]
        if not later:
            continue
        prior = crowd_prior((other, ZONE) for number, other in enumerate(pasts) if number != person)
        # What the engine does while a fan's habits are unknown.
        fallback = (past[-1] + timedelta(hours=8)).time()
        scores["Last message + 8 h"].append(days_hit(later, fallback))
        scores["Own habits"].append(days_hit(later, contact_time(past, ZONE) or fallback))
        scores["Own habits and the other fans'"].append(days_hit(later, contact_time(past, ZONE, prior) or fallback))
    for name, shares in scores.items():
        print(f"{name:<34}{mean(shares):.1%} of days hit, over {len(shares)} people")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds contact_times.csv")
    measure(read_people(parser.parse_args().folder))
