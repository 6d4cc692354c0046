"""The whole product in the test's process, driven through its API, on a simulated clock."""

from datetime import UTC, datetime, timedelta
from itertools import count

import httpx2

from stagedoor.domain.clock import SimulatedClock
from stagedoor.jobs.alerts import send_due_alerts
from stagedoor.jobs.outages import probe_outages
from stagedoor.jobs.sandbox import Sandbox
from stagedoor.jobs.settings import Settings
from stagedoor.web.app import create_app

START = datetime(2027, 3, 10, 12, tzinfo=UTC)
KEY = "a-key-for-the-tests"
AT_ONCE = {"burst_seconds": 0, "typing": False, "speculate": False, "quiet_hours": None}
MAYA = "/creators/maya"
_routes = []


def scripted_creator(models, receiver, autoreply=None, **document):
    """A creator in `auto` mode, with scripted models and a webhook."""
    return {
        "name": "Maya",
        "mode": "auto",
        "agents": models.agents(),
        "autoreply": AT_ONCE | (autoreply or {}),
        "channels": {"webhook": receiver.settings},
    } | document


def _new_app(runtime):
    """FastAPI takes half a second to analyse the routes, which hold no state, so all stages share the first's."""
    app = create_app(runtime)
    _routes[:] = _routes or app.routes
    app.routes[:] = _routes
    return app


class Stage:
    def __init__(self, home, database_url, models, receiver):
        self.models, self.receiver = models, receiver
        self.clock = SimulatedClock(START)
        self.sandbox = Sandbox(Settings(home, database_url, KEY, public_url="http://stagedoor.test"), self.clock)
        self.runtime = self.sandbox.runtime
        self.app = _new_app(self.runtime)
        self.http = self.client(base_url="http://stagedoor.test/api/v1", headers={"Authorization": f"Bearer {KEY}"})
        self._ids = count(1)

    def client(self, base_url="http://stagedoor.test", **options):
        return httpx2.AsyncClient(transport=httpx2.ASGITransport(self.app), base_url=base_url, **options)

    async def api(self, method, path, body=None):
        response = await self.http.request(method, path, json=body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    async def creator(self, autoreply=None, **document):
        return await self.api("PUT", MAYA, scripted_creator(self.models, self.receiver, autoreply, **document))

    async def do(self, method, route="", body=None, fan="sam"):
        """Call one of a fan's routes, and let all that follows from it happen."""
        answer = await self.api(method, f"{MAYA}/fans/{fan}{route}", body)
        await self.settle()
        return answer

    async def status(self, method, route="", body=None, fan="sam"):
        return (await self.http.request(method, f"{MAYA}/fans/{fan}{route}", json=body)).status_code

    async def post(self, text, fan="sam", **fields):
        """Store a message without waiting for what follows."""
        return await self.api(
            "POST", f"{MAYA}/fans/{fan}/messages", {"id": f"m{next(self._ids)}", "text": text} | fields
        )

    async def say(self, text, fan="sam", **fields):
        await self.post(text, fan, **fields)
        await self.settle()

    async def fan(self, fan="sam"):
        return await self.api("GET", f"{MAYA}/fans/{fan}")

    async def items(self, route, fan="sam"):
        return (await self.api("GET", f"{MAYA}/fans/{fan}/{route}"))["items"]

    async def fates(self, fan="sam"):
        return [message["fate"] for message in await self.items("messages", fan) if message["author"] == "fan"]

    async def settle(self):
        await self.sandbox.settle()

    async def skip(self, **span):
        await self.sandbox.skip(timedelta(**span))

    async def upkeep(self):
        await probe_outages(self.runtime)
        await self.settle()
        await send_due_alerts(self.runtime)

    def later(self, **span):
        return (self.clock.now() + timedelta(**span)).isoformat()

    async def close(self):
        await self.http.aclose()
        await self.sandbox.close()
