import re
from datetime import timedelta

import pytest
from sqlalchemy import event, select
from typer.testing import CliRunner

from stagedoor.cli.main import app as command_line
from stagedoor.operations import accounts
from stagedoor.store.tables.accounts import AccountRow, TokenRow
from tests.support.console import PASSWORD, csrf_in, sign_in


async def submit(client, url, **fields):
    return await client.post(url, data={"csrf": csrf_in(await client.get("/console/sign-in"))} | fields)


async def join(stage, name="Léa", **rights):
    client = stage.client()
    invitation = await stage.api("POST", "/accounts", {"name": name} | rights)
    await submit(client, invitation["link"], password=PASSWORD)
    return client


async def is_signed_in(client):
    return (await client.get("/console/account")).status_code == 200


async def test_there_is_no_account_until_a_link_is_asked_for_and_it_has_no_password(stage):
    assert (await stage.api("GET", "/accounts"))["items"] == []
    assert await accounts.first_link(stage.runtime)
    for password in ("", "admin"):
        assert (await submit(stage.client(), "/console/sign-in", name="admin", password=password)).status_code == 401


async def test_the_first_link_is_offered_only_while_nobody_has_a_password(stage):
    client = stage.client()
    await client.get(await accounts.first_link(stage.runtime))
    assert (await client.get("/console")).headers["location"] == "/console/setup"
    await submit(client, "/console/account/password", password=PASSWORD)
    assert await accounts.first_link(stage.runtime) is None


@pytest.mark.both_databases
async def test_a_link_works_once_and_not_for_long(stage):
    link, late = await accounts.sign_in_link(stage.runtime), await accounts.sign_in_link(stage.runtime)
    assert [(await stage.client().get(link)).status_code for _ in range(2)] == [303, 404]
    stage.clock.advance(timedelta(minutes=31))
    assert (await stage.client().get(late)).status_code == 404


async def test_an_invitation_survives_a_preview_and_a_weak_password_but_not_its_use(stage):
    link = (await stage.api("POST", "/accounts", {"name": "Léa"}))["link"]
    client = stage.client()
    assert "Léa" in (await stage.client().get(link)).text
    for weak in ("short", "aaaaaaaaaaaa"):
        assert (await submit(client, link, password=weak)).status_code == 422
    await submit(client, link, password=PASSWORD)
    assert await is_signed_in(client)
    assert (await stage.client().get(link)).status_code == 404


async def test_passwords_are_stored_with_argon2_and_tokens_as_digests(stage):
    client = await join(stage)
    [stored] = await stage.runtime.read(lambda tx: tx.session.scalars(select(AccountRow.password_hash)).all())
    assert stored.startswith("$argon2id$")
    [digest] = await stage.runtime.read(lambda tx: tx.session.scalars(select(TokenRow.digest)).all())
    assert digest != client.cookies["stagedoor_session"]


@pytest.mark.both_databases
async def test_guessing_is_throttled_and_the_throttle_ends(stage):
    await join(stage)
    client = stage.client()
    guesses = [await submit(client, "/console/sign-in", name="Léa", password=f"guess {n}") for n in range(5)]
    assert {guess.status_code for guess in guesses} == {401}
    refused = await submit(client, "/console/sign-in", name="LÉA", password=PASSWORD)
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "900")
    stage.clock.advance(timedelta(minutes=15))
    await submit(client, "/console/sign-in", name="LÉA ", password=PASSWORD)
    assert await is_signed_in(client)


async def test_signing_in_leads_back_to_the_console_only_and_renews_the_cookie(stage):
    await join(stage)
    for wanted, reached in (("/console/alerts", "/console/alerts"), ("//elsewhere.test/console/", "/console")):
        client = stage.client()
        before = (await client.get("/console/sign-in")).cookies["stagedoor_session"]
        answer = await submit(client, f"/console/sign-in?next={wanted}", name="Léa", password=PASSWORD)
        assert answer.headers["location"] == reached
        assert client.cookies["stagedoor_session"] != before


async def test_changing_the_password_needs_the_old_one_and_ends_the_other_sessions(stage):
    phone, desk = await join(stage), stage.client()
    await desk.get(await accounts.sign_in_link(stage.runtime, "Léa"))
    change = {"password": "some other test words"}
    assert (await submit(desk, "/console/account/password", current="a guess", **change)).status_code == 422
    assert await is_signed_in(phone)
    await submit(desk, "/console/account/password", current=PASSWORD, **change)
    assert (await is_signed_in(phone), await is_signed_in(desk)) == (False, True)


@pytest.mark.parametrize("end", ["sign-out", "removal", "age"])
async def test_a_session_ends_on_the_server(stage, end):
    client = await sign_in(stage, "Olga")
    copy = stage.client(headers={"Cookie": f"stagedoor_session={client.cookies['stagedoor_session']}"})
    assert await is_signed_in(copy)
    if end == "sign-out":
        await client.post("/console/sign-out")
    elif end == "removal":
        await stage.api("DELETE", "/accounts/Olga")
    else:
        stage.clock.advance(timedelta(days=30))
    assert not await is_signed_in(copy)


async def test_the_cookie_is_hidden_from_scripts_and_secure_under_https(stage):
    for scheme in ("http", "https"):
        link = (await accounts.sign_in_link(stage.runtime)).replace("http", scheme, 1)
        cookie = (await stage.client().get(link)).headers["set-cookie"]
        assert "HttpOnly" in cookie and "SameSite=lax" in cookie
        assert ("; Secure" in cookie) == (scheme == "https")


async def test_one_name_stands_for_one_actor(stage):
    await stage.api("POST", "/accounts", {"name": "Léa"})
    for route, name in (("/accounts", " léa"), ("/keys", "LÉA"), ("/keys", "API"), ("/accounts", "fan")):
        answer = await stage.http.post(route, json={"name": name})
        assert (answer.status_code, answer.json()["error"]["fields"][0]["field"]) == (422, "name")


async def test_the_last_admin_stays(stage):
    admin = await sign_in(stage)
    assert (await admin.delete("/console/team/admin")).status_code == 409
    assert (await admin.put("/console/team/admin", data={"role": "operator"})).status_code == 409


async def test_rights_apply_at_once_and_do_not_pass_to_a_creators_namesake(stage):
    await stage.creator()
    admin, operator = await sign_in(stage), await sign_in(stage, "Olga")
    assert (await operator.get("/console?creator=maya")).status_code == 403
    await admin.put("/console/team/Olga", data={"role": "operator", "creators": ["maya"]})
    assert (await operator.get("/console?creator=maya")).status_code == 200
    await stage.api("DELETE", "/creators/maya")
    await stage.creator()
    assert (await operator.get("/console?creator=maya")).status_code == 403


async def test_a_key_is_shown_once_acts_under_its_name_and_can_be_revoked(stage):
    await stage.creator()
    admin = await sign_in(stage)
    page = await admin.post("/console/keys", data={"name": "Shop", "role": "operator", "creators": ["maya"]})
    key = re.search(r"sdk_[\w-]+", page.text)[0]
    assert key not in (await admin.get("/console/keys")).text
    shop = stage.client(headers={"Authorization": f"Bearer {key}"})
    assert (await shop.patch("/api/v1/creators/maya/fans/sam", json={"name": "Sam"})).is_success
    assert (await shop.put("/api/v1/creators/maya", json={"name": "Maya"})).status_code == 403
    [entry] = (await stage.api("GET", "/audit?actor=Shop"))["items"]
    assert (entry["action"], entry["fan"]) == ("change_fan", "sam")
    assert "Changed a fan&#39;s card" in (await admin.get("/console/audit?who=Shop")).text
    await admin.delete("/console/keys/Shop")
    assert (await shop.get("/api/v1/creators")).status_code == 401


async def test_the_environments_key_costs_no_query(stage):
    queries = []
    event.listen(stage.runtime.database.engine, "before_cursor_execute", lambda *call: queries.append(call[2]))
    await stage.api("GET", "/stop")
    assert len(queries) == 1 and "settings" in queries[0]


async def test_the_accounts_language_wins_over_the_browsers(stage):
    client = await sign_in(stage, headers={"Accept-Language": "fr-FR,fr"})
    assert "Se déconnecter" in (await client.get("/console/account")).text
    await client.post("/console/account/language", data={"language": "en"})
    assert "Sign out" in (await client.get("/console/account")).text


def test_the_commands_print_an_invitation_a_link_and_a_key(tmp_path):
    def stagedoor(*arguments):
        environment = {"STAGEDOOR_HOME": str(tmp_path), "STAGEDOOR_PUBLIC_URL": "https://door.test"}
        return CliRunner().invoke(command_line, arguments, env=environment)

    assert stagedoor("account", "Léa", "--admin").stdout.startswith("https://door.test/console/invitation/")
    assert stagedoor("link", "Léa").stdout.startswith("https://door.test/console/link/")
    assert stagedoor("key", "Shop", "--admin").stdout.startswith("sdk_")
    assert stagedoor("key", "Vague").exit_code == 2
