import asyncio
import threading


class Gate:
    """A scripted answer that waits, so that a test can act while a model is working or a message is on its way."""

    def __init__(self, answer=None):
        self._answer, self._reached, self._open = answer, threading.Event(), threading.Event()

    def __call__(self, _request):
        self._reached.set()
        assert self._open.wait(60)
        return self._answer

    async def reached(self):
        assert await asyncio.to_thread(self._reached.wait, 60)

    def open(self):
        self._open.set()
