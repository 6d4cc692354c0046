import io

import pytest
from PIL import Image

from stagedoor.operations.files import list_files
from tests.support.console import sign_in
from tests.support.settings_pages import SETTINGS, Editor, document, entry_links, error_beside, submit

STRATEGY, CATALOGUE = f"{SETTINGS}/strategy", f"{SETTINGS}/catalogue"


@pytest.fixture
async def olga(stage):
    await stage.creator(strategy=[{"name": name} for name in "ABC"])
    return await sign_in(stage, "Olga", ["maya"])


def photo(colour="red"):
    content = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(content, "PNG")
    return {"upload": ("image.png", content.getvalue())}


async def rule_names(stage):
    return "".join(rule.name for rule in (await document(stage)).strategy)


async def test_a_rule_is_added_edited_and_moved(stage, olga):
    follow_up = {"follow_up.after_minutes": "90", "follow_up.instruction": "Ask how it went."}
    await submit(
        olga, f"{STRATEGY}/new", {"name": "D", "when.intent": "photo", "when.mentions": "a\r\n\r\nb"} | follow_up
    )
    rule = (await document(stage)).strategy[-1]
    assert (rule.when.intent, rule.when.mentions) == ("photo", ["a", "b"])
    assert (rule.follow_up.after_minutes, rule.follow_up.thinking) == (90, True)

    await submit(olga, entry_links(await olga.get(STRATEGY))[-1], dict.fromkeys(follow_up, ""))
    assert (await document(stage)).strategy[-1] == rule.model_copy(update={"follow_up": None})

    await olga.post(entry_links(await olga.get(STRATEGY))[-1] + "/move?to=up")
    assert await rule_names(stage) == "ABDC"


async def test_a_stale_page_reaches_its_own_entry_or_none(stage, olga):
    first, second, _ = entry_links(await olga.get(STRATEGY))
    editing_first, editing_second = await olga.get(first), await olga.get(second)
    await olga.post(f"{first}/delete")
    assert (await olga.post(f"{first}/delete")).status_code == 409
    await submit(olga, editing_second, {"name": "X"})
    assert await rule_names(stage) == "XC"

    warned = await submit(olga, editing_first, {"name": "Y"})
    assert "changed or deleted" in warned.text
    assert await rule_names(stage) == "XC"
    await submit(olga, warned)
    assert await rule_names(stage) == "XCY"


async def test_a_long_list_is_paged_and_searched_whatever_the_accents(stage, olga):
    replies = [{"when": [f"Question {number}"], "say": f"Answer {number}"} for number in range(9_999)]
    await stage.creator(saved_replies=[{"when": ["Un <b>café</b> ?"], "say": "Volontiers"}, *replies])
    listing = f"{SETTINGS}/saved-replies"
    last = await olga.get(listing, params={"page": 999})
    assert (len(entry_links(last)), "Page 400 of 400" in last.text) == (25, True)
    found = await olga.get(listing, params={"q": "CAFE volontiers"})
    assert "Un &lt;b&gt;café" in found.text
    [link] = entry_links(found)
    saved = await submit(olga, link, {"say": "Avec plaisir"})
    assert saved.headers["location"] == f"{listing}?q=CAFE+volontiers"
    assert (await document(stage)).saved_replies[0].say == "Avec plaisir"


async def test_two_uploads_with_one_name_both_stay_and_are_previewed(stage, olga):
    for item, colour in (("sunrise", "red"), ("sea", "blue")):
        await submit(olga, f"{CATALOGUE}/new", {"id": item, "description": "A view"}, photo(colour))
    assert [item.file for item in (await document(stage)).catalogue] == ["image.png", "image-2.png"]
    preview = f"{CATALOGUE}/files/view?name=image.png"
    assert f'src="{preview}"' in (await olga.get(CATALOGUE)).text
    assert Image.open(io.BytesIO((await olga.get(preview)).content)).convert("RGB").getpixel((0, 0)) == (255, 0, 0)
    assert (await olga.post(f"{CATALOGUE}/files/delete", data={"name": "image.png"})).status_code == 409


async def test_an_item_that_is_refused_says_where_and_leaves_no_file(stage, olga):
    page = await submit(olga, f"{CATALOGUE}/new", {"id": "plan", "kind": "paid", "description": "A plan"}, photo())
    assert error_beside(page, "price") == "A paid item needs a price."
    assert Editor(page).fields["description"] == ["A plan"]
    assert await list_files(stage.runtime, "maya") == []


async def test_an_operator_edits_an_item_without_losing_its_addresses(stage, olga):
    links = {"url": "https://example.org/plan", "checkout_url": "https://example.org/pay"}
    await stage.creator(catalogue=[{"id": "plan", "kind": "paid", "description": "A plan", "price": 5} | links])
    await submit(olga, entry_links(await olga.get(CATALOGUE))[0], {"price": "7,50"})
    [item] = (await document(stage)).catalogue
    assert item.model_dump(include={"price", *links}) == {"price": 7.5} | links


async def test_files_are_uploaded_together_and_deleted(stage, olga):
    await olga.post(f"{CATALOGUE}/files", files=[("upload", ("empty.txt", b"")), ("upload", ("plan.pdf", b"%PDF"))])
    assert "empty.txt: This file is empty." in (await olga.get(f"{CATALOGUE}/files")).text
    assert await list_files(stage.runtime, "maya") == ["plan.pdf"]
    await olga.post(f"{CATALOGUE}/files/delete", data={"name": "plan.pdf"})
    assert await list_files(stage.runtime, "maya") == []


async def test_a_rule_that_only_acts_shows_its_trigger_and_its_effect_in_the_list(stage, olga):
    await stage.creator(strategy=[{"name": "Business", "when": {"mentions": ["sponsor"]}, "hand_over": True}])
    page = (await olga.get(STRATEGY)).text
    assert "sponsor" in page and "Hands over" in page
