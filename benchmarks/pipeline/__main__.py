"""Stagedoor beside LangGraph and bare HTTP calls, in one run: python -m benchmarks.pipeline [wait] [cpu] [scale]"""

import argparse
import asyncio
import resource
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

import psutil
from aiohttp import ClientError
from sqlalchemy import insert

from benchmarks.pipeline.outside import Outside
from stagedoor.store.database import connect, database_url
from stagedoor.store.tables import FanRow, FollowUpRow
from tests.support.model_server import DEFAULT_ANSWERS
from tests.support.receiver import SECRET
from tests.support.server import STAGEDOOR, environment, free_port

KEY = "a-key-for-the-benchmark"
CONTENDERS = ("bare", "langgraph", "stagedoor")
WAVES = 3
TAIL_SECONDS = 15
"""CPU is counted this long past the last reply, so that deferred work such as facts and clean-up is in it."""


@dataclass
class Contender:
    outside: Outside
    url: str
    home: Path
    process: psutil.Process

    async def configure(self, engine: str = "v1", *, speculate: bool = True, notes: int = 0) -> None:
        agent = {"base_url": f"{self.outside.url}/v1", "max_concurrent_calls": 200}
        document = {
            "name": "Maya",
            "mode": "auto",
            "engine": engine,
            "agents": {name: agent | {"model": name} for name in DEFAULT_ANSWERS},
            "autoreply": {"burst_seconds": 0, "speculate": speculate},
            "knowledge": [{"text": f"Week {n} of the plan has {n % 4 + 2} runs and a rest day."} for n in range(notes)],
            "budget": {"daily_tokens": None},
            "channels": {"webhook": {"url": f"{self.outside.url}/hook", "secret": SECRET}},
        }
        await self._call("PUT", "", document)

    async def give_pasts(self, fans: int, messages: int) -> None:
        """To the fans of the next wave."""
        days = [(datetime.now(UTC) - timedelta(days=messages - n)).isoformat() for n in range(messages)]
        for fan in range(self.outside.last_fan + 1, self.outside.last_fan + fans + 1):
            items = [
                {"id": f"old{n}", "text": f"Run {n} took {fan} s", "author": ("fan", "creator")[n % 2], "sent_at": day}
                for n, day in enumerate(days)
            ]
            await self._call("POST", f"/fans/{fan}/history", {"items": items})
        await asyncio.sleep(TAIL_SECONDS)

    async def _call(self, method: str, path: str, body: object) -> None:
        url, headers = f"{self.url}/api/v1/creators/maya{path}", {"Authorization": f"Bearer {KEY}"}
        async with self.outside.http.request(method, url, json=body, headers=headers) as answer:
            answer.raise_for_status()

    async def wait(self, *, setbacks: bool = False) -> tuple[float, float]:
        """The mean wait in seconds, and the tokens for one reply at four characters each."""
        self.outside.setbacks, self.outside.characters = setbacks, 0
        waits = await self.outside.wave(self.url, KEY, fans=20, seconds_apart=0.35)
        self.outside.setbacks = False
        return mean(waits), self.outside.characters / 4 / len(waits)

    async def cpu(self, fans: int) -> float:
        """Milliseconds of the server's CPU for each reply."""
        before = sum(self.process.cpu_times()[:4])
        await self.outside.wave(self.url, KEY, fans)
        await asyncio.sleep(TAIL_SECONDS)
        return (sum(self.process.cpu_times()[:4]) - before) * 1_000 / fans

    def megabytes(self) -> float:
        return self.process.memory_info().rss / 1e6


@asynccontextmanager
async def started(name: str, outside: Outside) -> AsyncIterator[Contender]:
    with TemporaryDirectory() as home:
        port = str(free_port())
        command = [sys.executable, "-m", "benchmarks.pipeline.peers", name, port, outside.url, home]
        if name == "stagedoor":
            command = [STAGEDOOR, "serve", "--port", port]
        variables = environment(home, STAGEDOOR_API_KEY=KEY)
        process = await asyncio.create_subprocess_exec(*command, env=variables, stdout=subprocess.DEVNULL)
        try:
            contender = Contender(outside, f"http://127.0.0.1:{port}", Path(home), psutil.Process(process.pid))
            while not await _is_up(contender):
                assert process.returncode is None, f"{name} did not start"
                await asyncio.sleep(0.3)
            if name == "stagedoor":
                await contender.configure()
            await outside.wave(contender.url, KEY, fans=10)
            yield contender
        finally:
            process.kill()
            await process.wait()


async def _is_up(contender: Contender) -> bool:
    try:
        async with contender.outside.http.get(f"{contender.url}/healthz") as response:
            return response.ok
    except ClientError:
        return False


def add_follow_ups(home: Path, count: int) -> None:
    now = datetime.now(UTC)
    keys = range(1_000_000, 1_000_000 + count)
    due = {pk: now + timedelta(days=1, seconds=pk % count) for pk in keys}
    fans = [{"pk": pk, "creator_pk": 1, "id": f"quiet{pk}", "created_at": now, "reply_at": due[pk]} for pk in keys]
    fixed = {"instruction": "Ask how the week went.", "thinking": True, "origin": "rule", "named_time": False}
    engine = connect(database_url(home, None))
    with engine.begin() as connection:
        connection.execute(insert(FanRow), fans)
        connection.execute(insert(FollowUpRow), [fixed | {"fan_pk": pk, "at": due[pk]} for pk in keys])
    engine.dispose()


async def compare_waits(outside: Outside) -> None:
    rows = {}
    async with started("bare", outside) as bare:
        rows["Bare HTTP", False] = await bare.wait()
    async with started("langgraph", outside) as peer:
        for setbacks in (False, True):
            rows["LangGraph", setbacks] = await peer.wait(setbacks=setbacks)
    async with started("stagedoor", outside) as ours:
        for name, engine, speculate in (("V1", "v1", True), ("V1 in sequence", "v1", False), ("V2", "v2", True)):
            await ours.configure(engine, speculate=speculate)
            for setbacks in (False, True) if engine == "v1" else (False,):
                rows[name, setbacks] = await ours.wait(setbacks=setbacks)
    for (name, setbacks), (seconds, tokens) in sorted(rows.items(), key=lambda row: row[0][1]):
        ratio, label = seconds / rows["LangGraph", setbacks][0], name + ", with setbacks" * setbacks
        print(f"{label:32} wait {seconds:5.2f} s = {ratio:.2f} of LangGraph's; {tokens:6.0f} tokens a reply")


async def compare_cpu(outside: Outside, *, scale: bool) -> None:
    """The contenders take turns, so that a busy spell of the machine falls on both."""
    async with AsyncExitStack() as stack:
        contenders = {name: await stack.enter_async_context(started(name, outside)) for name in CONTENDERS}
        waves = [{name: await contender.cpu(200) for name, contender in contenders.items()} for _ in range(WAVES)]
        medians = {name: median(wave[name] for wave in waves) for name in contenders}
        for name, contender in contenders.items():
            each = ", ".join(f"{wave[name]:.1f}" for wave in waves)
            print(f"{name:32} {medians[name]:5.1f} ms of CPU a reply ({each}), {contender.megabytes():.0f} MB")
        print(f"{'':32} {medians['stagedoor'] / medians['langgraph']:.2f} of LangGraph's", flush=True)
        if scale:
            await _at_scale(contenders["stagedoor"], medians["stagedoor"])


async def _at_scale(ours: Contender, at_200: float) -> None:
    async def report(label: str, fans: int = 200) -> None:
        figure = await ours.cpu(fans)
        print(f"{label:32} {figure:5.1f} ms = {figure / at_200:.2f} of our own, {ours.megabytes():.0f} MB", flush=True)

    await report("2,000 fans", 2_000)
    await asyncio.to_thread(add_follow_ups, ours.home, 100_000)
    await report("100,000 follow-ups pending")
    await ours.configure(notes=50)
    await ours.give_pasts(200, messages=40)
    await report("And 50 notes, 40 past messages")


async def main(parts: list[str]) -> None:
    async with Outside() as outside:
        if "wait" in parts:
            await compare_waits(outside)
        if "cpu" in parts or "scale" in parts:
            await compare_cpu(outside, scale="scale" in parts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["wait", "scale"], help="wait, cpu or scale (which includes cpu)")
    resource.setrlimit(resource.RLIMIT_NOFILE, (8_192, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    asyncio.run(main(parser.parse_args().parts))
