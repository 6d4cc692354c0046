import threading
from datetime import UTC, datetime, timedelta
from itertools import count
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.console import PASSWORD, signed_in_page
from tests.support.model_server import DEFAULT_ANSWERS, ModelServer
from tests.support.server import Server
from tests.support.stage import AT_ONCE, MAYA

PHONE = {"width": 390, "height": 800}
DRAFT = "Good to see you here!"
_ids = count(1)

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def models():
    with ModelServer() as models:
        yield models


@pytest.fixture(scope="module")
def server(tmp_path_factory, models):
    with Server(tmp_path_factory.mktemp("console")) as server:
        server.api("PUT", MAYA, {"name": "Maya", "agents": models.agents(), "autoreply": AT_ONCE})
        yield server


@pytest.fixture(scope="module")
def signed_in(browser, server):
    return signed_in_page(browser, server, "Olga", ["maya"], viewport={"width": 1400, "height": 800}).context


@pytest.fixture
def page(signed_in):
    """Fails the test on a script error, or on anything that the content policy blocks."""
    page, faults = signed_in.new_page(), []
    page.on("pageerror", lambda error: faults.append(error.message))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    yield page
    page.close()
    assert faults == []


def say(server, fan, text):
    server.api("POST", f"{MAYA}/fans/{quote(fan)}/messages", {"id": f"m{next(_ids)}", "text": text})


def open_chat(page, fan):
    page.goto(f"/console{MAYA}/fans/{fan}")


def test_an_operator_signs_in_by_keyboard_lands_where_they_were_going_and_signs_out(browser, server, signed_in):
    with browser.new_context(base_url=server.url) as context:
        page = context.new_page()
        page.goto("/console/account")
        page.get_by_label("Name").fill("olga")
        page.keyboard.press("Tab")
        page.keyboard.type("not the password\n")
        expect(page.get_by_role("alert")).to_have_text("The name or the password is wrong.")
        page.get_by_label("Password").fill(PASSWORD)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", level=1)).to_have_text("Olga")
        page.get_by_role("button", name="Sign out").click()
        expect(page).to_have_url("/console/sign-in")


def test_a_message_arrives_live_and_leaves_typing_alone(page, server):
    page.goto("/console")
    say(server, "ana", "Morning!")
    page.get_by_role("link", name="ana").click()
    page.get_by_text("Fan’s card", exact=True).click()
    page.get_by_label("Message to the fan").fill("Half a thou")
    page.get_by_label("Notes").fill("Runs on Sun")
    server.api("PATCH", f"{MAYA}/fans/ana", {"notes": "Changed elsewhere"})
    say(server, "ana", "Did you run today?")
    expect(page.locator("#history")).to_contain_text("Did you run today?")
    expect(page.locator(".entry[aria-current]")).to_contain_text("Did you run today?")
    page.keyboard.type("days")
    expect(page.get_by_label("Notes")).to_have_value("Runs on Sundays")
    page.keyboard.press("Tab")
    expect(page.locator(".toast")).to_have_text("Saved.")
    page.reload()
    expect(page.get_by_label("Message to the fan")).to_have_value("Half a thou")
    expect(page.get_by_label("Notes")).to_have_value("Runs on Sundays")


def test_the_trace_grows_while_the_job_runs(page, server, models, monkeypatch):
    release = threading.Event()
    monkeypatch.setitem(models.script, "thinking", lambda _: release.wait(120) and DEFAULT_ANSWERS["thinking"])
    server.api("PATCH", f"{MAYA}/fans/bea", {})
    open_chat(page, "bea")
    say(server, "bea", "Any advice for hills?")
    expect(page.locator(".step.running")).to_contain_text("Thinking")
    page.locator(".step summary").first.click()
    release.set()
    expect(page.locator("#steps")).to_contain_text("[PLAN] Learn what they train for.")
    expect(page.locator(".step pre").first).to_be_visible()


def test_a_draft_is_edited_and_approved_on_a_phone(page, server):
    page.set_viewport_size(PHONE)
    say(server, "cleo", "Hello!")
    open_chat(page, "cleo")
    box = page.get_by_label("Message 1 of the draft")
    expect(box).to_have_value(DRAFT)
    box.fill("I am a real person, not an AI.")
    page.get_by_role("button", name="Approve").click()
    expect(page.locator(".toast.danger")).to_contain_text("Edit the draft")
    box.fill("Welcome, Cleo!")
    page.get_by_role("button", name="Approve").click()
    expect(page.locator("#history .by-ai")).to_contain_text("AI, approved by Olga")
    expect(box).to_have_count(0)
    assert server.api("GET", f"{MAYA}/fans/cleo/messages")["items"][-1]["text"] == "Welcome, Cleo!"
    page.locator("#history").get_by_role("link", name="Trace").click()
    expect(page.locator("#steps")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_an_edit_outlives_the_draft_that_a_new_message_replaces(page, server):
    say(server, "dan", "Hello!")
    open_chat(page, "dan")
    page.get_by_label("Message 1 of the draft").fill("My careful edit")
    say(server, "dan", "One more thing")
    page.get_by_role("button", name="Use in my message").click()
    expect(page.get_by_label("Message to the fan")).to_have_value("My careful edit")
    expect(page.get_by_label("Message 1 of the draft")).to_have_value(DRAFT)


def test_one_operator_holds_a_chat_until_a_colleague_takes_it_or_it_is_handed_back(page, browser, server):
    say(server, "eve", "Hello!")
    pavel = signed_in_page(browser, server, "Pavel", ["maya"])
    for operator in (page, pavel):
        open_chat(operator, "eve")
    page.get_by_role("button", name="Take over").click()
    expect(pavel.locator("#notices")).to_contain_text("Olga is answering this fan.")
    expect(pavel.get_by_role("button", name="Send")).to_be_disabled()

    page.get_by_label("Message to the fan").fill("Olga here.")
    page.keyboard.press("Control+Enter")
    expect(pavel.locator("#history .by-operator")).to_contain_text("Olga here.")
    expect(page.get_by_label("Message to the fan")).to_have_value("")

    pavel.on("dialog", lambda dialog: dialog.accept())
    pavel.get_by_role("button", name="Take over").click()
    expect(page.get_by_role("button", name="Send")).to_be_disabled()
    pavel.get_by_role("button", name="Hand back").click()
    expect(page.locator("#history")).to_contain_text("Pavel handed the chat back to the AI.")
    pavel.context.close()


def test_markup_from_a_fan_stays_text(page, server):
    markup, fan = '"></textarea><img src=x onerror=alert(1)><i hx-get="x">{{ 7*7 }}', '"><i id=x>?#&'
    server.api("PATCH", f"{MAYA}/fans/{quote(fan)}", {"name": markup, "notes": markup, "tags": [markup]})
    page.goto("/console")
    page.get_by_role("searchbox").fill(markup)
    expect(page.locator(".entry")).to_have_count(1)
    page.locator(".entry").click()
    expect(page.locator("#conversation h1")).to_have_text(markup)
    say(server, fan, markup)
    expect(page.locator(".by-fan .bubble")).to_have_text(markup)
    expect(page.locator("#steps")).to_contain_text("[PLAN]")
    expect(page.locator("i, img[src=x]")).to_have_count(0)


def test_older_messages_load_and_stay_through_a_live_update(page, server):
    start = datetime.now(UTC) - timedelta(days=5)
    past = [
        {"id": f"h{n}", "author": "fan", "text": f"Lap {n}", "sent_at": (start + timedelta(hours=n)).isoformat()}
        for n in range(60)
    ]
    server.api("POST", f"{MAYA}/fans/flo/history", {"items": past})
    open_chat(page, "flo")
    page.get_by_role("button", name="Show older messages").click()
    expect(page.locator(".by-fan")).to_have_count(60)
    say(server, "flo", "Lap 60")
    expect(page.locator(".by-fan .bubble")).to_have_text([f"Lap {n}" for n in range(61)])


def test_a_draft_is_found_and_approved_by_keyboard_alone(page, server):
    say(server, "gus", "Is the towpath open?")
    page.goto("/console")
    page.keyboard.type("/towpath")
    expect(page.locator(".entry")).to_have_count(1)
    page.keyboard.press("Escape")
    with page.expect_navigation():
        page.keyboard.press("j")
    expect(page.get_by_label("Message 1 of the draft")).to_be_visible()
    page.keyboard.press("r")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#history .by-ai")).to_contain_text(DRAFT)
    expect(page.get_by_role("region", name="Messages")).to_be_focused()


def test_a_refused_field_of_the_card_stays_marked_until_it_is_mended(page, server):
    server.api("PATCH", f"{MAYA}/fans/hal", {})
    open_chat(page, "hal")
    page.get_by_text("Fan’s card", exact=True).click()
    zone = page.get_by_label("Time zone")
    zone.fill("Paris")
    zone.press("Tab")
    expect(zone).to_have_attribute("aria-invalid", "true")
    zone.fill("Europe/Paris")
    zone.press("Tab")
    expect(zone).not_to_have_attribute("aria-invalid", "true")
    assert server.api("GET", f"{MAYA}/fans/hal")["timezone"] == "Europe/Paris"
