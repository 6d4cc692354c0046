"""Requests generated from the OpenAPI description, sent to the application in this process."""

import asyncio
import json
import re
from collections import Counter
from copy import deepcopy
from itertools import islice, product
from urllib.parse import quote

import httpx2
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings

from tests.support.stage import KEY

EXAMPLES = 6
# These routes exist to call a model, an alert service or Telegram.
CALLS_OUT = re.compile(r"/test$|/telegram/link$|/refund-stars$")
# These fields name other servers, or would start a model's download, so they are never generated.
REACH_OUT = ("agents", "fallback", "voice", "alerts", "channels", "url", "checkout_url", "audio")
AWKWARD_TEXTS = ["a\x00b", "a\ud800b", "9" * 30]
ROUTE_OF = {"job": "jobs", "draft": "drafts", "fact": "facts", "message": "messages"}


def awkward_copies(value, text):
    """A copy for each string in `value`, with `text` in its place."""
    if isinstance(value, str):
        yield text
    elif isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            for changed in awkward_copies(value[key], text):
                copy = deepcopy(value)
                copy[key] = changed
                yield copy


def in_url(value):
    return quote(str(value), safe="", errors="surrogatepass")


def generated_cases(operation):
    cases = []

    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(operation.as_strategy())
    def collect(case):
        body = getattr(case.body, "data", case.body)
        body = body if isinstance(body, dict | list | str | bytes | int | float) else None
        if not (isinstance(body, bytes | str) and any(name in repr(body) for name in REACH_OUT)):
            cases.append((dict(case.path_parameters or {}), dict(case.query or {}), body))

    collect()
    return cases


_generated = {}


def requests_for(app):
    """Generated once for both databases. Deletions come last, the widest at the very end."""
    if not _generated:
        description = deepcopy(app.openapi())
        for schema, name in product(description["components"]["schemas"].values(), REACH_OUT):
            schema.get("properties", {}).pop(name, None)
        for result in schemathesis.openapi.from_dict(description).get_all_operations():
            operation = result.ok()
            if not CALLS_OUT.search(operation.path):
                _generated[operation.method.upper(), operation.path] = generated_cases(operation)
    return sorted(_generated.items(), key=lambda item: (item[0][0] == "DELETE", "stop" in item[0][1], -len(item[0][1])))


class Caller:
    def __init__(self, stage, known):
        self._known = known
        self.statuses, self.failures = Counter(), {}
        transport = httpx2.ASGITransport(stage.app)
        self._http = httpx2.AsyncClient(
            transport=transport, base_url="http://stagedoor.test", headers={"Authorization": f"Bearer {KEY}"}
        )

    async def try_route(self, method, route, cases):
        accepted = []
        for path, query, body in cases:
            await self.call(method, route, path, query, body)
            if await self.call(method, route, path | self._known, query, body):
                accepted.append((path, query, body))
        path, query, body = max(accepted or cases, key=lambda case: len(repr(case[1:])))
        for text in AWKWARD_TEXTS:
            for name in path:
                await self.call(method, route, path | self._known | {name: text}, query, body)
            for changed in islice(awkward_copies([query, body], text), 12):
                await self.call(method, route, path | self._known, *changed)

    async def call(self, method, route, path, query, body):
        """Whether it succeeded."""
        pairs = [(name, v) for name, value in query.items() for v in (value if isinstance(value, list) else [value])]
        url = route.format_map({name: in_url(value) for name, value in path.items()})
        url += "?" + "&".join(f"{in_url(name)}={in_url(value)}" for name, value in pairs if name != "test_models")
        content = body if isinstance(body, bytes) or body is None else json.dumps(body)
        try:
            response = await self._http.request(
                method, url, content=content, headers={"Content-Type": "application/json"}
            )
        except Exception as error:
            self.failures[method, route] = f"{url} {content!r:.300} raised {error!r:.300}"
            return False
        self.statuses[response.status_code // 100] += 1
        if response.is_server_error:
            self.failures[method, route] = f"{url} {content!r:.300} gave {response.text:.300}"
        return response.is_success


@pytest.mark.both_databases
async def test_no_generated_request_gives_a_500(stage):
    await stage.creator(mode="draft")
    await stage.say("Hello there")
    await stage.do("POST", "/facts", {"text": "Runs on Sundays"})
    known = {name: (await stage.items(route))[0]["id"] for name, route in ROUTE_OF.items()}
    # Work that these requests queue is not run: the API is under test, and the engine has its own tests.
    stage.sandbox.committed = lambda *_: None
    caller = Caller(stage, known | {"creator": "maya", "fan": "sam"})
    for (method, route), cases in await asyncio.to_thread(requests_for, stage.app):
        await caller.try_route(method, route, cases)
    assert not caller.failures, "\n".join(f"{method} {what}" for (method, _), what in caller.failures.items())
    assert caller.statuses[2] > caller.statuses.total() / 5, "too few requests got past validation to prove much"
