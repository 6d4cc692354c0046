import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from stagedoor.operations.files import upload_file
from stagedoor.web.demo.routes import install_demo
from tests.support.webchat import CHAT, PLAN, Fan, open_chat

SHOP = {"checkout_url": "https://shop.test/pay?ref=dm#form"}


async def ask_to_buy(stage, fan, item=PLAN, **document):
    await open_chat(stage, catalogue=[item], **document)
    await upload_file(stage.runtime, "maya", "plan.pdf", b"%PDF the plan", "test")
    await fan.say("I want to buy the training plan")
    return await stage.items("offers", fan.id)


def buttons(page):
    return [html.unescape(url) for url in re.findall(r'<a class="button" href="([^"]+)"', page)]


async def test_a_paid_item_with_no_checkout_is_never_offered(stage, fan):
    assert await ask_to_buy(stage, fan) == []


@pytest.mark.parametrize(("own", "host"), [(None, "shop.test"), ("https://own.test/?ref=dm", "own.test")])
async def test_an_offer_shows_its_price_and_links_to_the_checkout(stage, fan, own, host):
    [offer] = await ask_to_buy(stage, fan, PLAN | {"checkout_url": own}, sales=SHOP)
    page = await fan.page()
    [link] = map(urlsplit, buttons(page))
    assert link.hostname == host
    assert parse_qs(link.query) == {"ref": ["dm"], "offer": [offer["id"]], "item": ["plan"], "fan": [fan.id]}
    assert "€9.00" in page and "/media/" not in page


async def test_a_payment_unlocks_the_item_live_and_once_and_a_refund_locks_it(stage, fan):
    [offer] = await ask_to_buy(stage, fan, sales=SHOP)
    async with fan.listening() as stream:
        await stream.until()
        for _ in range(2):
            await stage.do("POST", f"/offers/{offer['id']}/payment", {}, fan.id)
        scene = await stream.until(lambda scene: "Thank you for your purchase" in scene["text"])
        [file] = buttons(await fan.page())
        assert buttons(scene["text"]) == [file] and scene["spent"] == "€9.00"
        assert (await fan.http.get(file)).content == b"%PDF the plan"
        await stage.do("POST", f"/offers/{offer['id']}/refund", fan=fan.id)
        assert "/media/" not in (await stream.until(lambda scene: "Purchase refunded" in scene["text"]))["text"]
    assert (await fan.http.get(file)).status_code == 404


async def test_an_open_offer_loses_its_link_when_the_fan_lowers_their_cap_below_it(stage, fan):
    await ask_to_buy(stage, fan, sales=SHOP)
    await fan.http.put(f"{CHAT}/cap", json={"amount": 5})
    page = await fan.page()
    assert buttons(page) == [] and "No longer on offer" in page


async def test_the_policy_lets_in_the_sites_that_hold_catalogue_photos(stage, fan):
    photo = {"id": "dog", "kind": "photo", "description": "A dog", "url": "https://photos.test/dog.jpg;a"}
    await open_chat(stage, catalogue=[photo])
    assert (await fan.http.get(CHAT)).headers["content-security-policy"].endswith("img-src 'self' https://photos.test")


async def test_the_pretend_checkout_pays_for_the_visitors_own_offer_only(stage, fan):
    install_demo(stage.app)
    await ask_to_buy(stage, fan)
    [link] = buttons(await fan.page())
    other = await Fan(stage).arrive()
    assert [(await other.http.request(method, link)).status_code for method in ("GET", "POST")] == [404, 404]
    assert "takes no money" in (await fan.http.get(link)).text
    await fan.http.post(link)
    assert [offer["status"] for offer in await stage.items("offers", fan.id)] == ["paid"]


@pytest.mark.parametrize("gone", ["item", "file"])
async def test_an_open_offer_loses_its_link_when_there_is_nothing_left_to_sell(stage, fan, gone):
    await ask_to_buy(stage, fan, sales=SHOP)
    await (open_chat(stage, sales=SHOP) if gone == "item" else stage.api("DELETE", "/creators/maya/files/plan.pdf"))
    assert buttons(await fan.page()) == []
