"""Kills Stagedoor's processes while fans write, and checks from outside that nothing went wrong.

    python -m benchmarks.crash sqlite|postgresql [--messages 1000] [--kills 20] [--seed 1]

Each of a fan's messages names another exercise, and the scripted writer names, in two parts, the exercises that its
prompt shows as unanswered. So what the webhook receives says which messages were answered, how often and in what order.
"""

import argparse
import random
import re
import sys
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

import httpx2

from tests.deployment.forked import ForkedServer
from tests.support.model_server import ModelServer
from tests.support.postgres import Postgres
from tests.support.receiver import Receiver
from tests.support.server import Server, eventually
from tests.support.stage import MAYA, scripted_creator

EXERCISES = ["squats", "lunges", "planks", "burpees", "sprints", "curls", "dips", "crunches", "stretches", "deadlifts"]
PARTS = ("Well done on the", "Rest after the")
PATIENCE_SECONDS = 300
_EXERCISE = re.compile("|".join(EXERCISES))
_UNANSWERED = re.compile(r'fan \(new\): "I did my (\w+) today"')


def message(exercise: str) -> dict[str, str]:
    return {"id": exercise, "text": f"I did my {exercise} today"}


def name_the_unanswered(call) -> dict[str, list[str]]:
    named = " and ".join(_UNANSWERED.findall(call.prompt))
    return {"messages": [f"{part} {named}." for part in PARTS]}


def replies_by_fan(received: list[dict]) -> dict[str, list[str]]:
    """What each fan sees, behind a receiver that drops repeats by id."""
    first_of_each, replies = {}, defaultdict(list)
    for part in list(received):
        first_of_each.setdefault(part["id"], part)
    for part in first_of_each.values():
        if part["author"] == "ai":
            replies[part["fan"]].append(part["text"])
    return replies


def faults_in(sent: list[str], replies: list[str]) -> Counter[str]:
    """Judge one conversation: `sent` holds the exercises that were acknowledged, in order."""
    named = [[name for text in replies if text.startswith(part) for name in _EXERCISE.findall(text)] for part in PARTS]
    lost = sum(any(name not in names for names in named) for name in sent)
    twice = sum(any(names.count(name) > 1 for names in named) for name in sent)
    in_order = all(names == sorted(names, key=sent.index) for names in named)
    paired = [text.replace(*PARTS) for text in replies[::2]] == replies[1::2]
    return +Counter({"lost": lost, "answered twice": twice, "out of order": int(not (in_order and paired))})


@dataclass
class Outcome:
    acknowledged: int = 0
    replies: int = 0
    kills: int = 0
    kills_with_work_pending: int = 0
    jobs_interrupted: int = 0
    repeats_dropped: int = 0
    refusals: Counter[str] = field(default_factory=Counter)
    """Posts that got no 202, and were made again."""
    faults: Counter[str] = field(default_factory=Counter)


class Trial:
    def __init__(self, processes: list[Server], models: ModelServer, receiver: Receiver, seed: int) -> None:
        self._processes, self._server, self._receiver = processes, processes[0], receiver
        self._random = random.Random(seed)
        self._sent: dict[str, list[str]] = defaultdict(list)
        self._events = threading.Semaphore(0)
        self._over = threading.Event()
        self.outcome = Outcome()
        models.script["redaction"] = self._write
        receiver.on_message = self._take
        self._server.api("PUT", MAYA, scripted_creator(models, receiver, {"speculate": True}))

    def run(self, messages: int, kills: int, postgres: Postgres | None) -> Outcome:
        """One wave of messages for each blow, so that every blow lands on a busy system."""
        blows = [self._kill] * kills
        if postgres:
            blows.insert(self._random.randrange(kills), lambda: self._restart(postgres))
        authors = [f"fan-{number // len(EXERCISES)}" for number in range(messages)]
        # A loose shuffle: some fans write in bursts, others across several waves.
        order = sorted(range(messages), key=lambda number: number + self._random.gauss(0, messages / len(blows)))
        with ThreadPoolExecutor(8) as fans, ExitStack() as cleanup:
            cleanup.callback(self._over.set)
            for index, blow in enumerate(blows):
                wave = order[index * messages // len(blows) : (index + 1) * messages // len(blows)]
                self._events = threading.Semaphore(0)
                counts = Counter(authors[number] for number in wave)
                posts = [fans.submit(self._post, fan, count, self._random.random()) for fan, count in counts.items()]
                self._wait_for_events(self._random.randint(1, len(wave) + 3 * len(counts)))
                blow()
                for post in posts:
                    post.result(PATIENCE_SECONDS)
        with suppress(AssertionError):
            eventually(lambda: not self._faults()["lost"], PATIENCE_SECONDS)
        return self._judge()

    def _post(self, fan: str, count: int, pause: float) -> None:
        for exercise in EXERCISES[len(self._sent[fan]) :][:count]:
            while not self._is_acknowledged(fan, exercise):
                if self._over.wait(0.5):
                    return
            self._sent[fan].append(exercise)
            self._events.release()
            time.sleep(pause / 2)

    def _is_acknowledged(self, fan: str, exercise: str) -> bool:
        try:
            answer = str(self._server.http.post(f"{MAYA}/fans/{fan}/messages", json=message(exercise)).status_code)
        except httpx2.TransportError:
            answer = "no answer"
        if answer != "202":
            self.outcome.refusals[answer] += 1
        return answer == "202"

    def _write(self, call) -> dict[str, list[str]]:
        self._linger()
        return name_the_unanswered(call)

    def _take(self, _part: dict) -> None:
        self._linger()

    def _linger(self) -> None:
        """Hold the request, so that a kill which this event sets off finds it unanswered."""
        self._events.release()
        time.sleep(0.05)

    def _wait_for_events(self, count: int) -> None:
        for _ in range(count):
            if not self._events.acquire(timeout=5):
                return

    def _kill(self) -> None:
        victim = self._random.choice(self._processes)
        assert victim.process.poll() is None, victim.output
        victim.kill()
        self.outcome.kills += 1
        self.outcome.kills_with_work_pending += bool(self._faults()["lost"])
        victim.start()
        print(f"Kill {self.outcome.kills}: started again", file=sys.stderr, flush=True)

    def _restart(self, postgres: Postgres) -> None:
        postgres.stop("immediate")
        time.sleep(2)
        postgres.start()

    def _faults(self) -> Counter[str]:
        replies = replies_by_fan(self._receiver.accepted)
        return sum((faults_in(list(sent), replies[fan]) for fan, sent in list(self._sent.items())), Counter())

    def _judge(self) -> Outcome:
        outcome, faults = self.outcome, Counter()
        for fan, sent in self._sent.items():
            with suppress(AssertionError):
                eventually(lambda fan=fan: not self._items(fan, "outbox"), 30)
            stored, replies = self._items(fan, "messages"), replies_by_fan(self._receiver.accepted)[fan]
            same = [item["id"] for item in stored if item["author"] == "fan"] == sent
            same &= [item["text"] for item in stored if item["author"] == "ai"] == replies
            faults["history differs"] += not same
            outcome.acknowledged += len(sent)
            outcome.replies += len(replies) // len(PARTS)
            outcome.jobs_interrupted += sum("server stopped" in str(job) for job in self._items(fan, "jobs"))
        received = self._receiver.accepted
        outcome.repeats_dropped = len(received) - len({part["id"] for part in received})
        faults["process died by itself"] = sum(process.process.poll() is not None for process in self._processes)
        faults["answered 500"] = outcome.refusals["500"]
        outcome.faults = faults + self._faults()
        return outcome

    def _items(self, fan: str, route: str) -> list[dict]:
        return self._server.api("GET", f"{MAYA}/fans/{fan}/{route}")["items"]


def crash(folder: Path, postgres: Postgres | None, messages: int, kills: int, seed: int, workers: int = 2) -> Outcome:
    """On SQLite, one `serve`. On PostgreSQL, `serve` and `workers` more, and the database crashes once too."""
    url = postgres.new_database() if postgres else None
    commands = ["serve", *["worker"] * (workers if postgres else 0)]
    with ExitStack() as stack:
        models, receiver = stack.enter_context(ModelServer()), stack.enter_context(Receiver())
        processes = [stack.enter_context(ForkedServer(folder, name, STAGEDOOR_DATABASE_URL=url)) for name in commands]
        return Trial(processes, models, receiver, seed).run(messages, kills, postgres)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("database", choices=["sqlite", "postgresql"])
    parser.add_argument("--messages", type=int, default=1_000)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="stagedoor-crash-"))
    print(f"Logs and data: {folder}", flush=True)
    with ExitStack() as stack:
        postgres = stack.enter_context(Postgres()) if arguments.database == "postgresql" else None
        outcome = crash(folder, postgres, arguments.messages, arguments.kills, arguments.seed)
    for name, value in vars(outcome).items():
        print(f"{name.replace('_', ' ')}: {(dict(value) or 'none') if isinstance(value, Counter) else value}")
    raise SystemExit(bool(outcome.faults))


if __name__ == "__main__":
    main()
