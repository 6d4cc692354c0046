import pytest

from stagedoor.operations.telegram.bot import open_bot
from stagedoor.operations.telegram.stars import reconcile
from tests.support.telegram import CONNECTION, SAM, buttons, picture, user

FAN = f"tg-{SAM}"
ITEM = {"id": "plan", "kind": "paid", "description": "A twelve-week plan for a first trail race. " * 9, "price": 9}
LINK = "https://example.com/plan"


async def offer(tg, **item):
    """The message that offers a new item to Sam, on the creator's own account."""
    await tg.creator(hosted=True, catalogue=[ITEM | {"stars": 450} | item])
    if name := item.get("file"):
        await tg.upload(name, picture() if name.endswith(".png") else b"the content")
    await tg.connect()
    await tg.agree(via=CONNECTION)
    return await tg.request("paid", FAN)


async def invoice_for(tg, **item):
    return tg.server.invoices[buttons(await offer(tg, **item))["Buy for 450 ⭐"]]


async def the_offer(tg):
    [only] = await tg.stage.items("offers", FAN)
    return only


async def read_statement(tg):
    await reconcile(await open_bot(tg.stage.runtime, "maya"))
    await tg.stage.settle()


def purchase(tg, sent, buyer=SAM):
    return tg.update(purchased_paid_media={"from": user(buyer), "paid_media_payload": sent["payload"]})


def deliveries(tg):
    return [sent for sent, text in zip(tg.sent(), tg.texts(), strict=True) if "Thank you for your purchase" in text]


@pytest.mark.parametrize(("file", "form"), [("plan.png", "photo"), ("plan.mp4", "video")])
async def test_paid_media_is_bought_once_and_telegram_delivers_it(tg, stage, file, form):
    sent = await offer(tg, file=file)
    assert (sent["method"], sent["star_count"], sent["media"][0]["type"]) == ("sendPaidMedia", 450, form)
    assert sent["business_connection_id"] == CONNECTION
    charge = tg.charge(450, paid_media_payload=sent["payload"])
    await tg.deliver(purchase(tg, sent), purchase(tg, sent))
    await read_statement(tg)
    assert (await the_offer(tg))["payment_id"] == charge
    fan = await stage.fan(FAN)
    assert (fan["spent_this_month"], fan["needs_attention"]) == (9, False)
    assert tg.sent()[-1] is sent


@pytest.mark.parametrize("newest_first", [False, True])
async def test_the_statement_reveals_a_purchase_and_a_chargeback_that_no_update_told(tg, newest_first):
    tg.server.newest_first = newest_first
    sent = await offer(tg, file="plan.png")
    for _ in range(101):
        tg.charge(1, payer=9, invoice_payload="from before Stagedoor")
    await read_statement(tg)
    charge = tg.charge(450, paid_media_payload=sent["payload"])
    await read_statement(tg)
    assert (await the_offer(tg))["status"] == "paid"
    chargeback = {"id": charge, "amount": 450, "date": tg.server.now, "receiver": {"type": "a_new_kind"}}
    tg.server.statement.append(chargeback)
    await read_statement(tg)
    assert (await the_offer(tg))["status"] == "refunded"
    assert await tg.alerts() == []


async def test_someone_elses_payment_is_not_the_fans_and_is_reported_once(tg):
    sent = await offer(tg, file="plan.png")
    charge = tg.charge(450, payer=9, paid_media_payload=sent["payload"])
    await tg.deliver(purchase(tg, sent, buyer=9))
    await read_statement(tg)
    await read_statement(tg)
    assert (await the_offer(tg))["status"] == "offered"
    [alert] = await tg.alerts()
    assert charge in alert


@pytest.mark.parametrize(
    ("item", "method"),
    [({"file": "plan.pdf"}, "sendDocument"), ({"file": "plan.mp3"}, "sendAudio"), ({"url": LINK}, "sendMessage")],
)
async def test_what_paid_media_cannot_carry_is_invoiced_then_delivered_once(tg, item, method):
    invoice = await invoice_for(tg, **item)
    assert not any("content" in sent or LINK in str(sent) for sent in tg.sent())
    assert (await tg.check_out(invoice))["ok"]
    payment = tg.payment(invoice)
    await tg.deliver(payment, tg.update(message=payment["message"]))
    await read_statement(tg)
    [delivery] = deliveries(tg)
    assert (delivery["method"], delivery["business_connection_id"]) == (method, CONNECTION)
    assert delivery.get("filename") == item.get("file")
    assert delivery.get("content") == b"the content" or delivery["text"].endswith(LINK)
    assert "already have" in (await tg.check_out(invoice))["error_message"]
    assert await tg.fan_ids() == [FAN]


async def test_checkout_holds_to_the_offer_the_window_the_cap_and_hardship(tg, stage):
    invoice = await invoice_for(tg, url=LINK)
    for wrong in ({"total_amount": 1}, {"currency": "EUR"}, {"invoice_payload": "offer_0"}, {"payer": 9}):
        assert not (await tg.check_out(invoice, **wrong))["ok"]
    await stage.skip(hours=25)
    assert "Send a message" in (await tg.check_out(invoice))["error_message"]
    await tg.say("I lost my job and I can't pay my rent", via=CONNECTION)
    assert "no longer available" in (await tg.check_out(invoice))["error_message"]
    await stage.do("DELETE", "/flags/hardship", fan=FAN)
    assert (await tg.check_out(invoice))["ok"]
    await tg.say("/cap 5", via=CONNECTION)
    assert "monthly limit" in (await tg.check_out(invoice))["error_message"]


async def test_a_purchase_that_misses_the_window_is_delivered_in_the_bots_own_chat(tg, stage):
    invoice = await invoice_for(tg, file="plan.pdf")
    await stage.skip(hours=25)
    await tg.deliver(tg.payment(invoice))
    [delivery] = deliveries(tg)
    assert "business_connection_id" not in delivery


async def test_an_item_without_a_price_in_stars_is_not_offered(tg, stage):
    await offer(tg, url=LINK, stars=None)
    assert (await stage.items("offers", FAN), tg.server.invoices) == ([], {})


@pytest.mark.both_databases
async def test_a_refund_gives_the_stars_back_once(tg, stage):
    sent = await offer(tg, file="plan.png")
    route = f"/offers/{sent['payload']}/refund-stars"
    assert await stage.status("POST", route, fan=FAN) == 409
    await tg.deliver(purchase(tg, sent))
    assert await stage.status("POST", route, fan=FAN) == 409
    charge = tg.charge(450, paid_media_payload=sent["payload"])
    for _ in range(2):
        assert (await stage.do("POST", route, fan=FAN))["status"] == "refunded"
    await read_statement(tg)
    assert [line["id"] for line in tg.server.statement if "receiver" in line] == [charge]
    assert sum("refunded" in text for text in tg.texts()) == 1


async def test_refunding_a_second_payment_leaves_the_purchase_and_a_refund_of_the_first_ends_it(tg, stage):
    invoice = await invoice_for(tg, url=LINK)
    first, second = tg.payment(invoice), tg.payment(invoice)
    await tg.deliver(first, second)
    extra = second["message"]["successful_payment"]["telegram_payment_charge_id"]
    assert extra in (await stage.fan(FAN))["attention_reason"]
    await stage.do("POST", f"/offers/{invoice['payload']}/refund-stars", {"payment_id": extra}, FAN)
    await tg.deliver(tg.message(refunded_payment=second["message"]["successful_payment"]))
    assert (await the_offer(tg))["status"] == "paid"
    await tg.deliver(tg.message(refunded_payment=first["message"]["successful_payment"]))
    assert (await the_offer(tg))["status"] == "refunded"
