"""People on the fake Telegram, and the product with its bots running."""

import asyncio
import inspect
from contextlib import AsyncExitStack
from io import BytesIO
from itertools import count

from PIL import Image

from stagedoor.operations.telegram import running_bots
from tests.support.stage import MAYA
from tests.support.telegram_server import BOT

OWNER, SAM = 7, 501
CONNECTION = "connection-1"
ALL_RIGHTS = {"can_reply": True, "can_read_messages": True}


async def until(condition):
    async with asyncio.timeout(60):
        while True:
            result = condition()
            if result := await result if inspect.isawaitable(result) else result:
                return result
            await asyncio.sleep(0.005)


def user(user_id, language="en"):
    return {"id": user_id, "is_bot": False, "first_name": "Sam", "language_code": language}


def picture(size=(40, 30)):
    content = BytesIO()
    Image.new("RGB", size, "teal").save(content, "PNG")
    return content.getvalue()


def buttons(sent):
    rows = sent.get("reply_markup", {}).get("inline_keyboard", [])
    return {button["text"]: button.get("callback_data") or button["url"] for row in rows for button in row}


class Telegram:
    """`stage`, with the creator Maya on `server`."""

    def __init__(self, stage, server):
        self.stage, self.server = stage, server
        self._bots, self._ids = AsyncExitStack(), count(1)

    async def creator(self, telegram=None, hosted=False, **document):
        """Without `hosted`, builtin answers a greeting, and no fan is asked for consent."""
        builtin = {"agents": {}, "saved_replies": [{"when": ["hello", "hello there"], "say": "Hello, welcome!"}]}
        channels = {"telegram": self.server.settings | (telegram or {})}
        await self.stage.creator(**({} if hosted else builtin) | document, channels=channels)

    async def start(self):
        await self._bots.enter_async_context(running_bots(self.stage.runtime))

    async def stop(self):
        await self._bots.aclose()

    async def status(self):
        return await self.stage.api("GET", f"{MAYA}/telegram")

    async def reaches(self, state):
        async def check():
            return status if (status := await self.status())["state"] == state else None

        return await until(check)

    def update(self, **content):
        return {"update_id": next(self.server.update_ids)} | content

    async def take(self, *updates):
        """Wait until the bot has confirmed these updates, but not for the work that follows."""
        for update in updates:
            self.server.push(update)
        await until(lambda: not self.server.pending)

    async def deliver(self, *updates):
        await self.take(*updates)
        await self.stage.settle()

    def message(self, text=None, chat=SAM, sender=None, via=None, language="en", **fields):
        """An update. `via` is a Business connection's id."""
        if sender is None:
            self.server.last_incoming[chat, via is not None] = self.stage.clock.now()
        message = {
            "message_id": next(self.server.message_ids),
            "date": self.server.now,
            "chat": {"id": chat, "type": "private", "first_name": "Sam"},
            "from": user(sender or chat, language),
            **({"text": text} if text else {}),
            **({"business_connection_id": via} if via else {}),
        }
        return self.update(**{"business_message" if via else "message": message | fields})

    async def say(self, text=None, **options):
        update = self.message(text, **options)
        await self.deliver(update)
        return update

    def edit(self, update, text):
        [kind] = set(update) - {"update_id"}
        return self.update(**{f"edited_{kind}": update[kind] | {"text": text, "edit_date": self.server.now}})

    def echo(self, sent):
        fields = {"message_id": sent["message_id"], "sender_business_bot": BOT}
        return self.message(sent["text"], sent["chat_id"], OWNER, sent["business_connection_id"], **fields)

    async def press(self, sent, label, by=None):
        message = {"message_id": sent["message_id"], "date": 0, "chat": {"id": sent["chat_id"], "type": "private"}}
        query = {"id": str(next(self._ids)), "from": user(by or sent["chat_id"]), "chat_instance": "1"}
        await self.deliver(self.update(callback_query=query | {"message": message, "data": buttons(sent)[label]}))

    async def link_code(self):
        return (await self.stage.api("POST", f"{MAYA}/telegram/link"))["url"].partition("?start=")[2]

    async def link(self):
        await self.say(f"/start {await self.link_code()}", chat=OWNER)

    def connection(self, connection_id=CONNECTION, owner=OWNER, rights=ALL_RIGHTS, enabled=True):
        connection = {"id": connection_id, "user": user(owner), "user_chat_id": owner, "date": self.server.now}
        self.server.connections[connection_id] = connection | {"is_enabled": enabled, "rights": rights}
        return self.update(business_connection=self.server.connections[connection_id])

    async def connect(self, **options):
        await self.link()
        await self.deliver(self.connection(**options))

    async def agree(self, **options):
        await self.say("/agree", **options)

    async def upload(self, name, content):
        (await self.stage.http.put(f"{MAYA}/files/{name}", content=content)).raise_for_status()

    async def request(self, intent, fan):
        """Have an operator ask for a reply of this kind, and give the last message that went."""
        await self.stage.do("POST", "/jobs", {"intent": intent}, fan)
        return self.server.sent[-1]

    async def alerts(self):
        return [alert["message"] for alert in (await self.stage.api("GET", f"{MAYA}/alerts"))["items"]]

    def sent(self, chat=SAM):
        return [sent for sent in self.server.sent if sent["chat_id"] == chat]

    def texts(self, chat=SAM):
        return [sent.get("text") or sent["caption"] for sent in self.sent(chat)]

    def with_button(self, label, chat=SAM):
        return [sent for sent in self.sent(chat) if label in buttons(sent)]

    async def fan_ids(self):
        return [fan["id"] for fan in (await self.stage.api("GET", f"{MAYA}/fans"))["items"]]

    async def history(self, fan, *authors):
        return [m["text"] for m in await self.stage.items("messages", fan) if m["author"] in authors]

    def charge(self, amount, payer=SAM, **payload):
        """Put a payment on the bot's statement, and give its id."""
        kind = "invoice_payment" if "invoice_payload" in payload else "paid_media_payment"
        source = {"type": "user", "transaction_type": kind, "user": user(payer)} | payload
        line = {"id": f"charge-{next(self._ids)}", "amount": amount, "date": self.server.now, "source": source}
        self.server.statement.append(line)
        return line["id"]

    async def check_out(self, invoice, payer=SAM, **changes):
        """The bot's answer to the question that Telegram asks before it takes the Stars."""
        query = {"id": str(next(self._ids)), "from": user(payer)} | self._terms(invoice) | changes
        await self.deliver(self.update(pre_checkout_query=query))
        return self.server.calls["answerPreCheckoutQuery"][-1]

    def payment(self, invoice):
        """The update for a paid invoice. It comes in the bot's own chat."""
        charge = self.charge(invoice["prices"][0]["amount"], invoice_payload=invoice["payload"])
        ids = {"telegram_payment_charge_id": charge, "provider_payment_charge_id": ""}
        return self.message(successful_payment=self._terms(invoice) | ids)

    def _terms(self, invoice):
        return {
            "currency": "XTR",
            "total_amount": invoice["prices"][0]["amount"],
            "invoice_payload": invoice["payload"],
        }
