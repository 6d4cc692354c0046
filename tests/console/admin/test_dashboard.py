import csv

import pytest

from stagedoor.operations.creators import get_creator
from stagedoor.operations.dashboard import report
from stagedoor.operations.files import upload_file
from stagedoor.operations.sales import confirm_payment, list_offers
from tests.support.console import sign_in


async def approve(stage, fan, edited=None):
    [draft] = await stage.items("drafts", fan)
    await stage.do("POST", f"/drafts/{draft['id']}/approve", {"messages": edited or draft["messages"]}, fan)


def rows(response, **dialect):
    return list(csv.DictReader(response.content.decode("utf-8-sig").splitlines(), **dialect))


@pytest.mark.both_databases
async def test_the_figures_follow_what_happened_on_each_of_the_creators_days(stage):
    item = {"id": "plan", "kind": "paid", "description": "A plan", "price": 29.5, "currency": "CHF", "file": "p.pdf"}
    await stage.creator(mode="draft", timezone="Asia/Tokyo", catalogue=[item])
    await upload_file(stage.runtime, "maya", "p.pdf", b"%PDF", "tests")
    await stage.say("hello there", "sam")
    await stage.say("hello there", "kim")
    await stage.skip(minutes=2)
    await approve(stage, "sam")
    await stage.skip(minutes=2)
    await approve(stage, "kim", ["Hello Kim!", "How are you?"])

    await stage.skip(hours=4)  # Past midnight in Tokyo, and not in UTC.
    await stage.say("I want to talk to a real person please", "lou")
    stage.models.script["intent"] = {"intent": "paid", "confidence": 95}
    await stage.say("how much is the plan?", "sam")
    await approve(stage, "sam")
    [offer] = await list_offers(stage.runtime, "maya", "sam")
    await confirm_payment(stage.runtime, "maya", "sam", offer.id, by="tests", payment_id="p1")

    first, second = (await report(stage.runtime, [await get_creator(stage.runtime, "maya")], 2)).by_day
    assert (first.replies, first.median_wait, first.edit_rate, first.hand_overs, first.revenue) == (2, 180, 0.5, 0, {})
    assert (second.replies, second.edit_rate, second.hand_overs, second.revenue) == (1, 0, 1, {"CHF": 29.5})
    assert first.tokens == 2 * second.tokens > 0

    french = await sign_in(stage, headers={"Accept-Language": "fr"})
    assert rows(await french.get("/console/dashboard.csv"), delimiter=";")[-1]["Revenus (CHF)"] == "29,5"
    page = (await french.get("/console/dashboard")).text
    assert (page.count('role="img"'), "29,50\xa0CHF" in page) == (6, True)


async def test_a_formula_stays_text_in_the_export(stage):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "Ann;=1+1", "Bob,=1+1"]
    for number, name in enumerate(names):
        await stage.api("PUT", f"/creators/c{number}", {"name": name})
    export = await (await sign_in(stage)).get("/console/dashboard.csv?days=1")
    assert [row["Creator"] for row in rows(export)][:4] == [f"'{name}" for name in names[:4]]
    # A spreadsheet set up for another country splits the same file on the other separator.
    for separator in ",;":
        cells = [cell for row in csv.reader(export.text.splitlines(), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


async def test_an_operator_sees_only_their_own_creators(stage):
    await stage.creator()
    await stage.api("PUT", "/creators/noor", {"name": "Noor"})
    olga = await sign_in(stage, "Olga", ["noor"])
    assert {row["Creator"] for row in rows(await olga.get("/console/dashboard.csv"))} == {"Noor"}
    for address in ("/console/dashboard?of=maya", "/console/dashboard.csv?of=maya"):
        assert (await olga.get(address)).status_code == 403
