import asyncio
import threading
from functools import partial

import pytest

from stagedoor.store.writers import Writers


@pytest.fixture
async def held():
    """One writer, and the event that its first call waits for, so that the next ones queue up."""
    writers, release = Writers(1), threading.Event()
    first = asyncio.create_task(writers.run(release.wait))
    await asyncio.sleep(0)
    yield writers, release
    release.set()
    await first
    writers.close()


async def queue_up(writers, calls):
    tasks = [asyncio.create_task(writers.run(call)) for call in calls]
    await asyncio.sleep(0)
    return tasks


async def test_calls_that_queue_up_run_in_order(held):
    writers, release = held
    ran = []
    tasks = await queue_up(writers, [partial(ran.append, number) for number in range(100)])
    release.set()
    await asyncio.gather(*tasks)
    assert ran == list(range(100))


async def test_an_error_reaches_its_own_caller_alone(held):
    writers, release = held
    tasks = await queue_up(writers, [partial(int, text) for text in ("1", "two", "3")])
    release.set()
    one, two, three = await asyncio.gather(*tasks, return_exceptions=True)
    assert (one, type(two), three) == (1, ValueError, 3)


async def test_a_call_cancelled_before_its_turn_never_runs(held):
    writers, release = held
    ran = []
    cancelled, kept = await queue_up(writers, [partial(ran.append, name) for name in ("cancelled", "kept")])
    cancelled.cancel()
    await asyncio.wait([cancelled])
    release.set()
    await kept
    assert ran == ["kept"]


async def test_no_finished_call_waits_for_one_that_runs_alone(held):
    writers, release = held
    answered = threading.Event()
    [short] = await queue_up(writers, [int])
    long = asyncio.create_task(writers.run_alone(partial(answered.wait, 30)))
    await asyncio.sleep(0)
    release.set()
    await short
    answered.set()
    assert await long
