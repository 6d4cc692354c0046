import html
import re
from datetime import UTC, datetime, timedelta

import pytest

from stagedoor.operations import inbox
from tests.support.console import sign_in
from tests.support.model_server import ToolCall
from tests.support.webchat import Fan, open_chat

SAM = "/console/creators/maya/fans/sam"
HTMX = {"HX-Request": "true"}


async def listed(client, **query):
    page = await client.get("/console", params=query)
    return re.findall(r'class="entry" href="/console/creators/\w+/fans/([^"?]+)', page.text)


async def words_on(client, url=SAM):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", (await client.get(url)).text)).split())


@pytest.fixture
async def olga(stage):
    await stage.creator()
    return await sign_in(stage, "Olga", ["maya"])


@pytest.mark.both_databases
async def test_the_inbox_is_ordered_by_urgency_and_filtered(stage, olga):
    await stage.say("I want to kill myself", "risk")
    await stage.say("I want to talk to a real person please", "handed")
    await stage.do("PATCH", body={"mode": "draft"}, fan="draft")
    await stage.say("Hello!", "draft")
    await stage.say("Hello!", "held")
    await stage.do("PUT", "/takeover", fan="held")
    await stage.skip(minutes=1)
    await stage.say("Still there?", "held")
    await stage.skip(minutes=1)
    await stage.say("Hello!", "answered")
    assert await listed(olga) == ["risk", "handed", "draft", "held", "answered"]
    assert await listed(olga, show="attention") == ["risk", "handed"]
    assert await listed(olga, show="drafts") == ["draft"]
    assert await listed(olga, show="paused") == ["handed", "held"]


@pytest.mark.both_databases
async def test_search_ignores_case_and_accents_and_takes_wildcards_as_text(stage, olga):
    await stage.do("PATCH", body={"name": "Émilie", "tags": ["trail"]}, fan="e")
    await stage.say("J’ai couru 100% du sentier [côté mer]", "runner")
    for words, found in {
        "emilie": ["e"],
        "TRAIL": ["e"],
        "j'ai COURU": ["runner"],
        "[cote mer]": ["runner"],
        "100%": ["runner"],
        **{wildcard: [] for wildcard in ("1%r", "c_uru", "c*u", "c.uru", "?", "\\", "^", "\0")},
    }.items():
        assert await listed(olga, q=words) == found, words


async def test_a_search_says_when_it_left_older_messages_out(stage, olga, monkeypatch):
    monkeypatch.setattr(inbox, "RECENT_MESSAGES", 1)
    await stage.say("I saw a kingfisher")
    await stage.skip(minutes=5)
    await stage.say("Hello!", "kim")
    assert await listed(olga, q="kingfisher") == []
    assert "Search older messages too" in await words_on(olga, "/console?q=kingfisher")
    assert await listed(olga, q="kingfisher", everything=True) == ["sam"]


async def test_every_fan_is_on_one_page_of_the_inbox(stage, olga, monkeypatch):
    monkeypatch.setattr(inbox, "PAGE_SIZE", 2)
    for fan in "abc":
        await stage.do("PATCH", body={}, fan=fan)
    assert [await listed(olga, page=page) for page in (1, 2)] == [["c", "b"], ["a"]]


async def test_the_trace_shows_each_step_with_its_verdict_and_usage(stage, olga):
    await stage.creator(strategy=[{"name": "be brief", "rules": ["Keep it short."]}])
    stage.models.script["validation"] = [{"valid": False, "reason": "Too stiff."}, {"valid": True}]
    thought = stage.models.script["thinking"]
    stage.models.script["thinking"] = [ToolCall("search_rag", {"query": "dog"}), thought]
    await stage.say("How is the dog?")
    page = await words_on(olga)
    for shown in ("Score 90 · classified", "be brief", "Tool search_rag", "Too stiff.", "[PLAN] Learn", "120 tokens"):
        assert shown in page


async def test_a_failed_job_answers_why_there_is_no_reply(stage, olga):
    stage.models.script["intent"] = {"intent": "text", "confidence": 10}
    await stage.say("hm")
    page = await words_on(olga)
    assert f"Why no reply? {(await stage.fan())['why_no_reply']}" in page and "AR-141" in page
    await olga.delete(f"{SAM}/attention")
    assert not (await stage.fan())["needs_attention"]


async def test_opening_a_conversation_marks_its_alerts_seen_but_a_refresh_does_not(stage, olga):
    async def unseen():
        return [a["cause"] for a in (await stage.api("GET", "/creators/maya/alerts"))["items"] if not a["seen_at"]]

    await stage.say("I want to kill myself")
    assert "Possible crisis" in await words_on(olga, "/console/alerts")
    await olga.get(SAM, headers=HTMX)
    assert await unseen() == ["crisis"]
    await olga.get(SAM)
    assert await unseen() == []
    await olga.delete(f"{SAM}/flags/crisis")
    assert (await stage.fan())["flags"] == []


async def test_an_operator_forces_an_intent_and_gives_an_instruction(stage, olga):
    await stage.say("Hello!")
    await olga.post(f"{SAM}/jobs", data={"intent": "text", "instruction": "Mention the Sunday run."})
    await stage.settle()
    assert (await stage.items("jobs"))[-1]["intent"]["origin"] == "forced"
    assert "Mention the Sunday run." in stage.models.calls["thinking"][-1].prompt


async def test_a_follow_up_is_scheduled_on_the_operators_clock_and_cancelled(stage, olga):
    await stage.say("Hello!")
    olga.cookies.set("stagedoor_zone", "America%2FNew_York")
    form = {"instruction": "Ask about the race."}
    assert (await olga.post(f"{SAM}/follow-ups", data=form | {"at": "2027-03-09T09:00"})).status_code == 422
    await olga.post(f"{SAM}/follow-ups", data=form | {"at": "2027-03-11T09:00"})
    [follow_up] = (await stage.fan())["follow_ups"]
    assert datetime.fromisoformat(follow_up["at"]) == datetime.fromisoformat("2027-03-11T14:00Z")
    assert "Tomorrow, 9:00 AM" in await words_on(olga)
    await olga.delete(f"{SAM}/follow-ups/{follow_up['id']}")
    assert (await stage.fan())["follow_ups"] == []


async def test_a_second_operator_is_told_who_is_answering(stage, olga):
    await stage.say("Hello!")
    await olga.post(f"{SAM}/messages", data={"text": "Olga here."})
    pavel = await sign_in(stage, "Pavel", ["maya"])
    refused = await pavel.post(f"{SAM}/messages", data={"text": "Pavel here."}, headers=HTMX)
    assert (refused.status_code, refused.text) == (409, "Olga is answering this fan. Take the chat over first.")


async def test_an_offer_is_marked_paid_then_refunded(stage, olga):
    item = {"id": "plan", "kind": "paid", "description": "Training plan", "price": 29, "url": "https://maya.test/plan"}
    await stage.creator(catalogue=[item])
    stage.models.script["intent"] = {"intent": "paid", "confidence": 95}
    await stage.say("Can I buy the training plan?")
    [offer] = await stage.items("offers")
    for action, shown in (("payment", "€29.00 Purchased"), ("refund", "€29.00 Refunded")):
        await olga.post(f"{SAM}/offers/{offer['id']}/{action}")
        assert shown in await words_on(olga)


async def test_a_message_that_the_channel_refused_is_shown_as_not_delivered(stage, olga):
    await stage.say("Hello!")
    stage.receiver.on_message = lambda message: 400
    await olga.post(f"{SAM}/messages", data={"text": "Are you there?"})
    await stage.settle()
    assert "Are you there? Team Not delivered" in await words_on(olga)


async def test_an_answer_becomes_a_saved_reply_in_one_click(stage, olga):
    await stage.say("Which shoes do you run in?")
    await olga.post(f"{SAM}/messages", data={"text": "Wide ones, with a low drop."})
    await stage.settle()
    await olga.post(re.search(r'hx-post="([^"]+saved_reply)"', (await olga.get(SAM)).text)[1])
    [saved] = (await stage.api("GET", "/creators/maya"))["saved_replies"]
    assert (saved["when"], saved["say"]) == (["Which shoes do you run in?"], "Wide ones, with a low drop.")


async def test_the_card_changes_one_field_at_a_time_and_holds_facts(stage, olga):
    await stage.say("Hello!")
    for change in ({"tags": "vip, trail,"}, {"notes": "Bad knee"}, {"auto_reply": "false"}, {"name": " "}):
        assert (await olga.patch(SAM, data=change)).is_success
    fan = await stage.fan()
    assert (fan["tags"], fan["notes"], fan["auto_reply"], fan["name"]) == (["vip", "trail"], "Bad knee", False, None)
    await olga.post(f"{SAM}/facts", data={"text": "A cat, Miso", "kind": "pet", "on": ""})
    [fact] = await stage.items("facts")
    await olga.patch(f"{SAM}/facts/{fact['id']}", data={"text": "Two cats"})
    assert "Pet Two cats" in await words_on(olga)
    await olga.delete(f"{SAM}/facts/{fact['id']}")
    assert await stage.items("facts") == []


async def test_a_fan_is_exported_and_erased_and_an_open_page_does_not_bring_them_back(stage, olga):
    await stage.say("I saw a kingfisher")
    export = await olga.post(f"{SAM}/export")
    assert "attachment" in export.headers["content-disposition"] and "kingfisher" in export.text
    await olga.delete(SAM)
    assert (await olga.patch(SAM, data={"notes": "Bad knee"})).status_code == 404
    assert await stage.status("GET") == 404


async def test_everyone_sees_that_sending_is_stopped_and_an_admin_resumes_it(stage, olga):
    admin = await sign_in(stage)
    await admin.put("/console/stop")
    assert "admin stopped all sending" in await words_on(olga, "/console")
    await admin.delete("/console/stop")
    assert await stage.api("GET", "/stop") == {"stopped": False}


async def test_pages_carry_a_strict_content_policy(olga):
    for url in ("/console", "/console/sign-in", "/console/nowhere"):
        policy = (await olga.get(url)).headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy


async def test_a_colleague_cannot_settle_the_draft_of_whoever_holds_the_chat(stage, olga):
    await stage.creator(mode="draft")
    await stage.say("Hello!")
    await olga.put(f"{SAM}/takeover")
    await olga.post(f"{SAM}/jobs")
    await stage.settle()
    [draft] = await stage.items("drafts")
    pavel = await sign_in(stage, "Pavel", ["maya"])
    for path in (f"drafts/{draft['id']}/approve", f"drafts/{draft['id']}/reject", "jobs"):
        assert (await pavel.post(f"{SAM}/{path}", data={"messages": "Hello!"})).status_code == 409
    assert (await olga.post(f"{SAM}/drafts/{draft['id']}/reject")).is_success


async def test_a_pause_ends_on_the_operators_clock_written_as_their_region_does(stage, olga):
    stage.models.script["thinking"] = ToolCall(
        "conversation_pause", {"resume_at": "2027-03-11T18:00:00+00:00", "reason": "At work."}
    )
    await stage.say("Back tomorrow at six")
    olga.cookies.set("stagedoor_zone", "Europe%2FParis")
    for accepted, written in {
        "en-GB,en": "11 Mar 2027, 19:00",
        "de-DE,en-US;q=0.8": "Mar 11, 2027, 7:00 PM",
        "en-QQ": "Mar 11, 2027, 7:00 PM",
    }.items():
        olga.headers["Accept-Language"] = accepted
        assert f"Why no reply? Replies are paused until {written}." in await words_on(olga)


async def test_a_follow_up_is_suggested_for_the_fans_best_contact_time(stage, olga):
    async def suggested():
        return re.search(r'name="at" value="([^"]+)"', (await olga.get(SAM)).text)[1]

    await stage.do("PATCH", body={"timezone": "Asia/Tokyo"})
    assert await suggested() == f"{stage.runtime.clock.now() + timedelta(days=1):%Y-%m-%dT%H:%M}"
    evenings = [
        {"id": f"h{day}", "author": "fan", "text": "Hi", "sent_at": f"2027-03-0{day}T18:30:00+09:00"}
        for day in range(1, 8)
    ]
    await stage.do("POST", "/history", {"items": evenings})
    best = (await stage.fan())["contact_time"]
    assert await suggested() == f"{datetime.fromisoformat(f'2027-03-11T{best}+09:00').astimezone(UTC):%Y-%m-%dT%H:%M}"


async def test_following_an_alert_to_the_inbox_marks_it_seen(stage, olga):
    stage.models.script["intent"] = {"intent": "text", "confidence": 10}
    await stage.say("hm")
    button = re.search(r'hx-put="([^"]+to_inbox=true)"', (await olga.get("/console/alerts")).text)[1]
    assert (await olga.put(button, headers=HTMX)).headers["hx-redirect"] == "/console?show=attention"
    [alert] = (await stage.api("GET", "/creators/maya/alerts"))["items"]
    assert alert["seen_at"]


async def test_a_nameless_web_visitor_goes_by_a_short_code_that_search_finds(stage, olga):
    await open_chat(stage)
    visitor = await Fan(stage).arrive()
    await visitor.say("hello")
    code = re.search(r"Visitor (\w{4}) ", await words_on(olga, "/console"))[1]
    assert await listed(olga, q=code) == [visitor.id]
