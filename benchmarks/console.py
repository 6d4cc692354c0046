"""How long the console takes to serve its pages, with 10,000 fans and 1,000,000 messages on SQLite.

    python benchmarks/console.py FOLDER

The database (about 1.3 GB) is generated in FOLDER on the first run, and kept. Requests go through the whole
application, from the session's check to the finished HTML, in this process and without a socket.
"""

import asyncio
import random
import sqlite3
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import httpx2
from sqlalchemy import func, insert, select

from stagedoor.domain.phrase import Phrase
from stagedoor.domain.trace import Step
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.settings import Settings
from stagedoor.jobs.transaction import Transaction
from stagedoor.jobs.worker import open_runtime
from stagedoor.language.embeddings import DIMENSIONS
from stagedoor.operations.accounts import sign_in_link
from stagedoor.operations.creators import put_creator
from stagedoor.store.tables import DraftRow, FanRow, JobRow, MessageRow
from stagedoor.web.app import create_app

FANS, MESSAGES, RUNS, TARGET_MS = 10_000, 1_000_000, 20, 150
TEXTS = 9_973
END = datetime(2026, 6, 1, tzinfo=UTC)
NAMES = ["Émilie", "Sam", "Noor", "Jules", "Kim", "Inès", "Theo", "Ada"]
VOCABULARY = "hello run today trail the a my your dog plan photo thanks week knee merci côté séance demain course et je"
LONGEST = "/console/creators/maya/fans/fan-1"
PAGES = {
    "Inbox": "/console",
    "Inbox, last page": "/console?page=250",
    "Needs attention": "/console?show=attention",
    "Drafts": "/console?show=drafts",
    "Paused": "/console?show=paused",
    "Search for a name": "/console?q=emilie+12",
    "Search for a common word": "/console?q=seance",
    "Search with no result": "/console?q=kingfisher",
    "Conversation of 100 messages": "/console/creators/maya/fans/fan-5000",
    "Conversation of 10,000 messages": LONGEST,
}


def fans(creator_pk: int, chance: random.Random) -> Iterator[dict[str, Any]]:
    for pk in range(1, FANS + 1):
        last = END - timedelta(minutes=chance.randrange(20_000))
        yield {
            "pk": pk,
            "creator_pk": creator_pk,
            "id": f"fan-{pk}",
            "name": f"{chance.choice(NAMES)} {pk}",
            "created_at": END - timedelta(days=365),
            "last_message_at": last,
            "last_wrote_at": last,
            "attention": Phrase.verbatim("Nothing fitting could be said.") if pk % 30 == 0 else None,
            "paused_until": END + timedelta(hours=8) if pk % 21 == 0 else None,
        }


def add_messages(file: Path) -> None:
    """Conversations are interleaved over a year, as they would be, and one fan has a hundredth of all messages."""
    chance = random.Random(0)
    texts = [(n, " ".join(chance.choices(VOCABULARY.split(), k=chance.randint(3, 22)))) for n in range(TEXTS)]
    with closing(sqlite3.connect(file)) as database:
        database.executescript(
            "PRAGMA synchronous=OFF; PRAGMA cache_size=-400000;CREATE TEMP TABLE texts (n INTEGER PRIMARY KEY, text)"
        )
        database.executemany("INSERT INTO texts VALUES (?, ?)", texts)
        database.executescript(f"""
            WITH RECURSIVE jobs_to_add (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM jobs_to_add LIMIT {MESSAGES // 2})
            INSERT INTO jobs (pk, fan_pk, "trigger", status, instruction, tokens, cost_usd, trace, created_at)
            SELECT n, iif(n % 100 = 0, 1, 2 + n * 7919 % {FANS - 1}), 'message', 'succeeded', '', 0, 0, '[]',
                datetime('{END:%F}', (n - {MESSAGES // 2}) || ' minutes') || '.000000'
            FROM jobs_to_add;
            INSERT INTO messages (fan_pk, job_pk, id, author, kind, sent_at, text, vector)
            SELECT fan_pk, pk, author || pk, author, 'text', created_at,
                (SELECT text FROM texts WHERE n = pk * length(author) % {TEXTS}), zeroblob({2 * DIMENSIONS})
            FROM jobs CROSS JOIN (SELECT 'fan' AS author UNION ALL SELECT 'ai');
        """)


def add_drafts(tx: Transaction) -> None:
    step = Step(
        1, "thinking", END, "done", Phrase.verbatim("Ask about their day."), "A prompt. " * 300, model="a-model"
    )
    latest = select(func.max(JobRow.pk)).group_by(JobRow.fan_pk).having(JobRow.fan_pk.in_([1, *range(25, FANS, 25)]))
    for job in tx.session.scalars(select(JobRow).where(JobRow.pk.in_(latest))).all():
        job.trace = [step.to_json()] * 10
        draft = {"kind": "text", "messages": ["Hello!"], "unasked_offer": False, "reason": Phrase.verbatim("A draft.")}
        tx.session.add(DraftRow(fan_pk=job.fan_pk, job_pk=job.pk, created_at=END, **draft))


async def generate(folder: Path) -> None:
    print("Generating the database…", flush=True)
    runtime, _ = open_runtime(Settings(folder))
    creator = await put_creator(runtime, "maya", {"name": "Maya"}, "benchmark")
    await runtime.write(lambda tx: tx.session.execute(insert(FanRow), list(fans(creator.pk, random.Random(0)))))
    runtime.database.engine.dispose()
    add_messages(folder / "stagedoor.db")
    await runtime.write(add_drafts)
    await runtime.close()


async def count_rows(runtime: Runtime) -> None:
    for table in (FanRow, MessageRow, JobRow):
        rows = await runtime.read(lambda tx, table=table: tx.session.scalar(select(func.count()).select_from(table)))
        print(f"{rows:,} {table.__tablename__}")


async def measure(client: httpx2.AsyncClient, name: str, url: str, runs: int = RUNS) -> float:
    walls, cpus = [], []
    for _ in range(1 + runs):
        wall, cpu = time.perf_counter(), time.process_time()
        (await client.get(url)).raise_for_status()
        walls.append((time.perf_counter() - wall) * 1000)
        cpus.append((time.process_time() - cpu) * 1000)
    first, median, slowest = walls[0], statistics.median(walls[1:]), max(walls[1:])
    print(f"{name:34}{first:8.0f}{median:8.0f}{slowest:9.0f}{statistics.median(cpus[1:]):12.0f}", flush=True)
    return median


async def main(folder: Path) -> None:
    if not (folder / "stagedoor.db").exists():
        await generate(folder)
    runtime, _ = open_runtime(Settings(folder))
    await count_rows(runtime)
    transport = httpx2.ASGITransport(create_app(runtime))
    async with httpx2.AsyncClient(transport=transport, base_url=runtime.settings.public_url) as client:
        await client.get(await sign_in_link(runtime))
        print(f"\n{'Milliseconds':34}{'first':>8}{'median':>8}{'slowest':>9}{'median CPU':>12}")
        slowest = max([await measure(client, name, url) for name, url in PAGES.items()])
        print(f"\nThe slowest median is {slowest:.0f} ms, for a target of {TARGET_MS} ms. On request only:")
        await measure(client, "Search of the whole history", "/console?q=kingfisher&everything=true", runs=3)
    await runtime.close()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    asyncio.run(main(Path(sys.argv[1])))
