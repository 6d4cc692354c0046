"""A real `stagedoor demo`, in real Chromium."""

import re
import signal
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.server import Server

expect.set_options(timeout=120_000)

# Plays a recording into the page's microphone. Everything after it, MediaRecorder included, is the browser's own.
MICROPHONE = """async (url) => {
  const audio = new AudioContext(), source = audio.createBufferSource(), out = audio.createMediaStreamDestination();
  source.buffer = await audio.decodeAudioData(await (await fetch(url)).arrayBuffer());
  source.connect(out);
  source.onended = () => { document.body.dataset.spoken = "yes"; };
  navigator.mediaDevices.getUserMedia = async () => { source.start(audio.currentTime + 0.2); return out.stream; };
}"""


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    # The demo would fail to start if it read this.
    with Server(tmp_path_factory.mktemp("demo"), "demo", STAGEDOOR_DATABASE_URL="not a database") as server:
        yield server


@pytest.fixture
def visit(demo, browser):
    contexts, faults = [], []

    def open_page(locale="en-GB", **options):
        contexts.append(browser.new_context(locale=locale, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(re.search(r"http\S+/chat/\S+", demo.output)[0])
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def say(page, text):
    page.locator("#text").fill(text)
    page.keyboard.press("Enter")


def test_the_first_inbox_is_a_mix_that_the_engine_produced(demo):
    fans = [f["id"] for f in demo.api("GET", "/creators/maya/fans")["items"] if f["id"].startswith("sample-")]

    def of_all(route, key):
        return {item[key] for fan in fans for item in demo.api("GET", f"/creators/maya/fans/{fan}/{route}")["items"]}

    assert len(fans) == 12
    assert of_all("jobs", "outcome") >= {"reply", "draft", "pause", "no_answer", "hand_over"}
    assert of_all("offers", "status") == {"sent", "offered", "paid"}
    assert of_all("drafts", "kind") == {"text"}
    assert demo.api("GET", "/creators/maya/fans/sample-jordan")["follow_ups"]
    assert "/console/" in demo.output
    assert not (demo.home / "stagedoor.db").exists()


@pytest.mark.parametrize(
    ("locale", "text", "notice", "reply", "step"),
    [
        ("en-GB", "hi, how do I get started with sport?", "Maya's AI assistant", "start small", "Intent"),
        ("fr-FR", "Salut, tu as un chien ?", "l'assistant IA de Maya", "le beagle de Maya", "Intention"),
    ],
)
def test_a_message_gets_the_notice_a_fitting_reply_and_a_live_trace(visit, locale, text, notice, reply, step):
    page = visit(locale)
    say(page, text)
    expect(page.locator(".message .text")).to_contain_text([text, notice, reply])
    expect(page.locator(".message")).to_have_count(3)
    expect(page.locator("#trace [data-step=intent] strong")).to_have_text(step)


def test_a_photo_shows_on_a_phone(visit):
    page = visit(viewport={"width": 390, "height": 800})
    page.get_by_role("button", name="Send me a photo of your dog").click()
    photo = page.get_by_alt_text("Biscuit")
    expect(photo).to_be_in_viewport()
    assert photo.evaluate("async (image) => { await image.decode(); return image.naturalWidth }") > 0
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("button", name="The agents' trace").click()
    expect(page.locator("[data-step=catalogue]")).to_be_visible()


def test_a_voice_note_plays_with_its_label_and_a_recorded_one_is_understood(visit):
    page = visit()
    page.get_by_role("button", name="Send me a voice note").click()
    note = page.locator("audio")
    expect(page.get_by_text("AI-generated voice")).to_be_visible()
    assert note.evaluate("async (audio) => { await audio.play(); audio.pause(); return audio.duration }") > 2

    page.evaluate(MICROPHONE, note.get_attribute("src"))
    page.get_by_role("button", name="Record a voice note").click()
    expect(page.locator("body")).to_have_attribute("data-spoken", "yes")
    page.get_by_role("button", name="Send the voice note").click()
    expect(page.locator("#messages .fan").last).to_contain_text("deep breath")


def test_a_purchase_unlocks_its_item_live_and_exactly_once(demo, visit):
    page = visit()
    page.get_by_role("button", name="buy the starter plan").click()
    expect(page.locator(".offer")).to_contain_text("€9.00")
    link = page.get_by_role("link", name="Go to checkout").get_attribute("href")
    with closing(sqlite3.connect(demo.home / "demo" / "stagedoor.db")) as database:
        [token] = database.execute("SELECT token FROM offers WHERE id = ?", re.findall(r"offer=(\w+)", link)).fetchone()
    file = f"{demo.url}/media/items/{token}"
    assert page.request.get(file).status == 404

    checkouts = [page.context.new_page() for _ in range(2)]
    for checkout in checkouts:
        checkout.goto(demo.url + link)
    for checkout in checkouts:
        checkout.get_by_role("button", name="Pretend to pay €9.00").click()
        checkout.wait_for_url("**/chat/maya?*")
        checkout.close()
    say(page, "/spending")
    expect(page.locator(".notice").last).to_contain_text("spent €9.00")
    expect(page.locator(".offer")).to_contain_text("Unlocked")
    expect(page.locator(".photo img")).to_have_count(1)
    assert page.request.get(file).status == 200


def test_markup_stays_text_and_a_refused_message_stays_in_the_box(visit):
    page = visit()
    markup = "<img src=x onerror=alert(1)> <b>bold</b>"
    say(page, markup)
    expect(page.locator("#messages .fan .text")).to_have_text(markup)
    expect(page.locator(".job h3")).not_to_have_text("Working…")
    assert page.locator("[onerror], b").count() == 0
    say(page, "long " * 500)
    expect(page.locator("#problem")).to_contain_text("too long")
    expect(page.locator("#text")).to_have_value(("long " * 500).strip())


def test_the_menu_lowers_the_cap_and_erases(visit):
    page = visit()
    say(page, "hello")
    expect(page.locator(".ai")).to_have_count(1)
    page.get_by_role("button", name="Chat options").click()
    page.get_by_role("button", name="My spending and limit").click()
    page.get_by_label("Lower my limit to").fill("15")
    page.keyboard.press("Enter")
    expect(page.locator("#cap")).to_have_text("€15.00")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Chat options").click()
    page.get_by_role("button", name="Erase my data").click()
    page.get_by_role("button", name="Erase everything").click()
    expect(page.locator(".message, .job")).to_have_count(0)


def test_a_restart_keeps_changes_and_an_open_page_carries_on(demo, visit):
    page = visit()
    say(page, "hello")
    expect(page.locator(".ai")).to_have_count(1)
    demo.api("DELETE", "/creators/maya/fans/sample-theo")
    assert demo.kill(signal.SIGINT) == 0
    say(page, "do you have a dog?")
    expect(page.locator("#text")).to_have_value("do you have a dog?")
    expect(page.locator("#problem")).to_contain_text("Not sent")
    demo.start()
    page.keyboard.press("Enter")
    expect(page.locator(".ai").last).to_contain_text("beagle")
    expect(page.locator(".message")).to_have_count(5)
    assert demo.http.get("/creators/maya/fans/sample-theo").status_code == 404
    assert "Traceback" not in demo.output
