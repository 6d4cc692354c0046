"""Walks the routes that the application really has, so that a new one is covered from its first day."""

import re

import pytest
from fastapi.routing import iter_route_contexts

from stagedoor.operations import accounts
from tests.support.console import csrf_in, sign_in

PUBLIC = re.compile(
    r"/|/healthz|/openapi\.json|/chat-assets|/privacy(/.*)?|/(chat|media|telegram)/.*"
    r"|/console/(static|sign-in|link/\{token\}|invitation/\{token\})"
)
OPEN_TO_OPERATORS = {
    "GET /api/v1/creators",
    "GET /api/v1/stop",
    "GET /console",
    "GET /console/account",
    "POST /console/account/language",
    "POST /console/account/password",
    "GET /console/admin",
    "GET /console/alerts",
    "GET /console/dashboard",
    "GET /console/dashboard.csv",
    "GET /console/playground",
}
"""With the two below, all that an operator may call without naming one of their own creators."""
NEVER_ENDS, ENDS_THE_SESSION = "GET /console/events", "POST /console/sign-out"
PRIVATE_WORDS = re.compile("Maya|Samphire|kingfisher")


def routes(app):
    """Each method of each route that is not public, with an address that points at Maya's fan."""
    values = {"creator": "maya", "fan": "sam", "flag": "minor", "agent": "intent"}
    found = [
        (method, route.path, re.sub(r"{(\w+)[^}]*}", lambda name: values.get(name[1], "1"), route.path))
        for route in iter_route_contexts(app.routes)
        if not PUBLIC.fullmatch(route.path)
        for method in sorted(route.methods or {"GET"})
    ]
    assert len(found) > 100
    return found


@pytest.fixture
async def agency(stage):
    await stage.creator(mode="draft")
    await stage.api("PUT", "/creators/noor", {"name": "Noor"})
    await stage.do("PATCH", body={"name": "Samphire"})
    await stage.say("I saw a kingfisher today")
    return stage


async def test_a_stranger_is_turned_away_from_every_route_that_is_not_public(agency):
    stranger = agency.client()
    stranger.headers["X-CSRF-Token"] = csrf_in(await stranger.get("/console/sign-in"))
    let_in = []
    for method, path, url in routes(agency.app):
        answer = await stranger.request(method, url)
        if answer.status_code != 401 and not answer.headers.get("location", "").startswith("/console/sign-in"):
            let_in.append((method, path, answer.status_code))
    assert let_in == []


async def test_another_creators_operator_is_refused_or_sees_nothing_of_this_one(agency):
    key = await accounts.create_key(agency.runtime, accounts.NewAccount(name="Noor's key", creators=["noor"]), "tests")
    operator = await sign_in(agency, "Olga", ["noor"], headers={"Authorization": f"Bearer {key}"})
    wrong = []
    for method, path, url in routes(agency.app):
        if (route := f"{method} {path}") in (NEVER_ENDS, ENDS_THE_SESSION):
            continue
        answer = await operator.request(method, url, follow_redirects=True)
        asked_for_maya = await operator.request(method, url, params={"creator": "maya"}, follow_redirects=True)
        if (answer.status_code == 403) == (route in OPEN_TO_OPERATORS) or answer.status_code >= 500:
            wrong.append((route, answer.status_code))
        wrong += [(route, word) for word in PRIVATE_WORDS.findall(answer.text + asked_for_maya.text)]
    assert wrong == []
    assert len(await agency.items("drafts")) == 1


async def test_every_change_in_the_console_needs_the_csrf_token(agency):
    admin = await sign_in(agency)
    token = admin.headers.pop("X-CSRF-Token")
    changes = [(method, url) for method, _, url in routes(agency.app) if method != "GET" and url.startswith("/console")]
    changes += [("POST", "/console/sign-in"), ("POST", "/console/invitation/1")]
    assert [change for change in changes if (await admin.request(*change)).status_code != 403] == []
    from_elsewhere = {"X-CSRF-Token": token, "Sec-Fetch-Site": "same-site"}
    assert (await admin.put("/console/stop", headers=from_elsewhere)).status_code == 403
    assert (await admin.put("/console/stop", headers={"X-CSRF-Token": token})).status_code == 204


async def test_a_session_is_no_key_to_the_api_and_a_key_no_session(agency):
    admin = await sign_in(agency)
    session = admin.cookies["stagedoor_session"]
    for headers in ({"Cookie": f"stagedoor_session={session}"}, {"Authorization": f"Bearer {session}"}):
        assert (await agency.client().get("/api/v1/creators", headers=headers)).status_code == 401
    key = (await agency.api("POST", "/keys", {"name": "Shop", "role": "admin"}))["key"]
    assert (await agency.client().get("/console", headers={"Cookie": f"stagedoor_session={key}"})).status_code == 303
