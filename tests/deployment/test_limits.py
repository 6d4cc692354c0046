import time
from types import SimpleNamespace

import httpx2
import pytest

from stagedoor.domain.errors import SetupError
from stagedoor.web import limits
from stagedoor.web.app import create_app
from tests.support.console import sign_in
from tests.support.stage import KEY, MAYA

MB = 1_000_000
SAM = f"{MAYA}/fans/sam"
JSON = {"Content-Type": "application/json"}


class Body:
    """Spaces, a megabyte at a time. It counts how much was read."""

    def __init__(self, megabytes):
        self._megabytes, self.read = megabytes, 0

    async def __aiter__(self):
        while self.read < self._megabytes:
            self.read += 1
            yield b" " * MB


def client_of(app, key=KEY, address="192.0.2.1"):
    """The address is only a label that the application sees: no socket is opened."""
    transport = httpx2.ASGITransport(app, client=(address, 1))
    return httpx2.AsyncClient(
        transport=transport, base_url="http://stagedoor.test/api/v1", headers={"Authorization": f"Bearer {key}"}
    )


async def statuses(client, count):
    return [(await client.get("/creators")).status_code for _ in range(count)]


async def test_a_declared_size_over_the_limit_is_refused_before_the_body_is_read(stage):
    for method, path, megabytes in [
        ("PATCH", SAM, 1),
        ("POST", f"{SAM}/messages", 10),
        ("POST", f"{SAM}/history", 20),
        ("PUT", MAYA, 20),
        ("PUT", f"{MAYA}/document", 20),
        ("POST", f"{MAYA}/imports/knowledge", 20),
        ("PUT", f"{MAYA}/files/plan.pdf", 50),
        ("POST", f"{MAYA}/imports/telegram", 200),
    ]:
        body, headers = Body(1), {"Content-Length": str(megabytes * MB + 1)}
        response = await stage.http.request(method, path, content=body, headers=headers)
        assert (response.status_code, response.json()["error"]["code"], body.read) == (413, "too_large", 0)
        assert f"over {megabytes} MB" in response.text


@pytest.mark.parametrize(("method", "path", "limit"), [("PATCH", SAM, 1), ("PUT", f"{MAYA}/document", 20)])
async def test_a_chunked_body_is_refused_as_soon_as_it_passes_the_limit(stage, method, path, limit):
    body = Body(500)
    response = await stage.http.request(method, path, content=body, headers=JSON | {"Accept-Language": "fr"})
    assert (response.status_code, body.read) == (413, limit + 1)
    assert f"{limit} Mo" in response.json()["error"]["message"]


async def test_a_large_chunked_upload_within_its_limit_arrives_whole(stage):
    await stage.creator()
    assert (await stage.http.put(f"{MAYA}/files/plan.txt", content=Body(3))).status_code == 204
    assert len((await stage.http.get(f"{MAYA}/files/plan.txt")).content) == 3 * MB


async def test_a_stranger_cannot_make_the_server_read_a_large_body(stage):
    body = Body(15)
    response = await client_of(stage.app, "wrong").post(f"{SAM}/history", content=body, headers=JSON)
    assert (response.status_code, body.read) == (401, 2)
    body, form = Body(15), {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": str(15 * MB)}
    response = await stage.client().post("/console/sign-in", content=body, headers=form)
    assert (response.is_redirect, body.read) == (True, 0)


async def test_the_console_shows_its_refusal_as_a_page(stage):
    client = await sign_in(stage)
    form = {"Content-Type": "multipart/form-data; boundary=x", "Content-Length": str(300 * MB)}
    response = await client.post("/console/anything", content=Body(1), headers=form)
    assert (response.status_code, response.headers["content-type"]) == (413, "text/html; charset=utf-8")
    assert "over 201 MB" in response.text


async def test_a_long_message_and_a_long_history_are_refused_by_name(stage):
    await stage.creator()
    past = {"id": "1", "text": "Hi", "sent_at": stage.later(days=-1)}
    for route, body, field in [
        ("messages", {"id": "1", "text": "a" * 10_001}, "text"),
        ("history", {"items": [past] * 5_001}, "items"),
    ]:
        response = await stage.http.post(f"{SAM}/{route}", json=body)
        assert (response.status_code, response.json()["error"]["fields"][0]["field"]) == (422, field)


async def test_a_key_over_its_rate_waits_as_long_as_it_is_told_and_others_do_not(stage, monkeypatch):
    other = (await stage.api("POST", "/keys", {"name": "Other", "role": "admin"}))["key"]
    monkeypatch.setenv("STAGEDOOR_RATE_LIMIT", "3")
    app = create_app(stage.runtime)
    assert await statuses(client_of(app), 3) == [200] * 3
    refusal = await client_of(app).get("/creators")
    assert (refusal.status_code, refusal.json()["error"]["code"]) == (429, "too_fast")
    assert await statuses(client_of(app, other), 1) == [200]
    later = time.monotonic() + int(refusal.headers["Retry-After"])
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: later))
    assert await statuses(client_of(app), 1) == [200]


async def test_wrong_keys_shut_their_address_out_but_not_a_key_that_was_working_there(stage, monkeypatch):
    monkeypatch.setenv("STAGEDOOR_WRONG_KEY_LIMIT", "2")
    app = create_app(stage.runtime)
    assert await statuses(client_of(app), 1) == [200]
    for address in ("192.0.2.1", "192.0.2.2"):
        assert await statuses(client_of(app, "wrong", address), 3) == [401, 401, 429]
    assert await statuses(client_of(app), 1) == [200]
    assert await statuses(client_of(app, address="192.0.2.2"), 1) == [429], "a right guess must not show"
    assert await statuses(client_of(app, address="192.0.2.3"), 1) == [200]


async def test_a_limit_that_is_no_number_is_named(stage, monkeypatch):
    monkeypatch.setenv("STAGEDOOR_RATE_LIMIT", "fast")
    with pytest.raises(SetupError, match="STAGEDOOR_RATE_LIMIT"):
        create_app(stage.runtime)


async def test_an_id_that_is_too_long_is_counted_in_characters(stage):
    await stage.creator()
    answer = await stage.http.post(f"{SAM}/messages", json={"id": "x" * 201, "text": "hello"})
    assert answer.json()["error"]["message"] == "id: Shorten this to 200 characters."
