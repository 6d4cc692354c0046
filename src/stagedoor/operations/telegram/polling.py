"""Fetches updates. Telegram is the queue: the offset never passes an update that is not yet stored."""

import asyncio
import time

from stagedoor.operations.telegram.bot import Bot
from stagedoor.operations.telegram.updates import take_update

SHORTEST_POLL_SECONDS = 0.5


class Poller:
    """It outlives a failed call, so that an outage does not interrupt the updates in hand."""

    def __init__(self) -> None:
        self._in_hand: dict[int, asyncio.Task[None]] = {}

    async def poll(self, bot: Bot) -> None:
        started, offset = time.monotonic(), self._offset()
        updates = await bot.client.updates(offset)
        # Ids start again at random after a quiet week, so an offset is dropped as soon as Telegram has had it.
        self._in_hand = {key: task for key, task in self._in_hand.items() if offset is None or key >= offset}
        for update in updates:
            task = self._in_hand.get(update["update_id"])
            if task is None or _failed(task):
                self._in_hand[update["update_id"]] = asyncio.create_task(take_update(bot, update, patient=True))
        # A slow update, such as a voice note, comes back with every call, and newer ones come with it.
        if unfinished := [task for task in self._in_hand.values() if not task.done()]:
            await asyncio.wait(unfinished, timeout=SHORTEST_POLL_SECONDS)
        if not updates or any(map(_failed, self._in_hand.values())):
            await asyncio.sleep(SHORTEST_POLL_SECONDS - (time.monotonic() - started))

    async def aclose(self) -> None:
        for task in self._in_hand.values():
            task.cancel()
        await asyncio.gather(*self._in_hand.values(), return_exceptions=True)

    def _offset(self) -> int | None:
        unstored = [key for key, task in self._in_hand.items() if not task.done() or _failed(task)]
        return min(unstored, default=max(self._in_hand) + 1) if self._in_hand else None


def _failed(task: asyncio.Task[None]) -> bool:
    return task.done() and task.exception() is not None
