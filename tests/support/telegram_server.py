"""A strict Bot API server on loopback, for one bot. It knows what Telegram's documentation says, and no more.

What Telegram would refuse as malformed gets a 400 and is kept in `violations`, which fails the `async with` block.
"""

import asyncio
import json
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from io import BytesIO
from itertools import count

from aiohttp import web
from PIL import Image

BOT_ID = 4242
TOKEN = f"{BOT_ID}:not-a-real-token_0123456789"
BOT = {"id": BOT_ID, "is_bot": True, "first_name": "Assistant", "username": "maya_test_bot"}

_SEND = "chat_id business_connection_id? reply_markup?"
_PARAMETERS = {
    "getMe": "",
    "getUpdates": "offset? timeout allowed_updates",
    "setWebhook": "url secret_token allowed_updates",
    "deleteWebhook": "",
    "getWebhookInfo": "",
    "setMyCommands": "commands language_code?",
    "getBusinessConnection": "business_connection_id",
    "getFile": "file_id",
    "sendMessage": f"{_SEND} text link_preview_options?",
    "sendPaidMedia": f"{_SEND} star_count media payload caption? protect_content?",
    **{f"send{form.title()}": f"{_SEND} {form} caption?" for form in ("photo", "video", "audio", "document", "voice")},
    "sendChatAction": "chat_id business_connection_id? action",
    "readBusinessMessage": "business_connection_id chat_id message_id",
    "editMessageText": "chat_id message_id text",
    "editMessageReplyMarkup": "chat_id message_id business_connection_id?",
    "answerCallbackQuery": "callback_query_id text?",
    "createInvoiceLink": "title description payload currency prices",
    "answerPreCheckoutQuery": "pre_checkout_query_id ok error_message?",
    "getStarTransactions": "offset? limit",
    "refundStarPayment": "user_id telegram_payment_charge_id",
}
_JSON = "chat_id message_id offset limit star_count user_id ok media prices reply_markup allowed_updates commands"
_LENGTHS = {"text": 4096, "caption": 1024, "title": 32, "description": 255}


@dataclass
class Failure(Exception):
    status: int
    description: str
    retry_after: int | None = None


@dataclass
class Silence:
    """The call takes effect, and its answer never comes."""


def units(text):
    return len(text.encode("utf-16-le")) // 2


class FakeTelegram:
    def __init__(self, clock, token=TOKEN):
        self.clock, self.token = clock, token
        self.calls = defaultdict(list)
        self.sent = []
        """The parameters of each message that reached a chat, with `method` and `message_id`."""
        self.violations = []
        self.before = lambda method, parameters: None
        """May give a `Failure` or a `Silence`."""
        self.after_send = None
        """Awaited with a sent message, before the send returns."""
        self.pending, self.webhook, self.webhook_error = [], None, None
        self.connections, self.last_incoming, self.blocked, self.no_voice = {}, {}, set(), set()
        self.files, self.invoices, self.statement = {}, {}, []
        self.newest_first = False
        self.polls = 0
        """How many calls are waiting for updates."""
        self.update_ids, self.message_ids = count(1000), count(1)
        self._changed, self._closed, self._poll = asyncio.Event(), asyncio.Event(), 0

    async def __aenter__(self):
        app = web.Application(client_max_size=50_000_000)
        app.add_routes([web.post("/bot{token}/{method}", self._call), web.get("/file/bot{token}/{id}", self._file)])
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self.stop()
        assert self.violations == []

    async def stop(self):
        if not self._closed.is_set():
            self._closed.set()
            await self._runner.cleanup()

    @property
    def settings(self):
        return {"token": self.token, "api_url": self.url}

    @property
    def now(self):
        return int(self.clock.now().timestamp())

    def push(self, update):
        self.pending.append(update)
        self._changed.set()

    def fail(self, method, *outcomes):
        """The next calls of `method` meet these outcomes, one each. None lets one through."""
        queue = list(outcomes)
        self.before = lambda called, _: queue.pop(0) if called == method and queue else None

    async def _file(self, request):
        assert request.match_info["token"] == self.token
        return web.Response(body=self.files[request.match_info["id"]])

    async def _call(self, request):
        method = request.match_info["method"]
        try:
            if request.match_info["token"] != self.token:
                raise Failure(401, "Unauthorized")
            parameters = self._read(method, await request.post())
            self.calls[method].append(parameters)
            if isinstance(outcome := self.before(method, parameters), Failure):
                raise outcome
            result = await self._answer(method, parameters)
        except Failure as failure:
            body = {"ok": False, "error_code": failure.status, "description": failure.description}
            wait = {"parameters": {"retry_after": failure.retry_after}} if failure.retry_after else {}
            return web.json_response(body | wait, status=failure.status)
        if isinstance(outcome, Silence):
            await self._closed.wait()
        return web.json_response({"ok": True, "result": result})

    def _require(self, condition, what):
        if not condition:
            self.violations.append(what)
            raise Failure(400, f"Bad Request: {what}")

    def _read(self, method, form):
        self._require(method in _PARAMETERS, f"unknown method {method}")
        names = _PARAMETERS[method].split()
        values = {k: json.loads(v) if k in _JSON.split() else v for k, v in form.items() if isinstance(v, str)}
        self._require(set(values) <= {name.rstrip("?") for name in names}, f"{method} was given {sorted(values)}")
        self._require({name for name in names if name[-1] != "?"} <= set(values), f"{method} lacks a parameter")
        for name, limit in (_LENGTHS | ({"text": 200} if method == "answerCallbackQuery" else {})).items():
            self._require(name not in values or 0 < units(values[name].strip()) <= limit, f"bad length of {name}")
        self._require(len(values.get("payload", "").encode()) <= 128, "payload is too long")
        for row in values.get("reply_markup", {}).get("inline_keyboard", ()):
            for button in row:
                self._require(("url" in button) != ("callback_data" in button), "a button needs one action")
                self._require(len(button.get("callback_data", "").encode()) <= 64, "BUTTON_DATA_INVALID")
        for upload in form.values():
            if not isinstance(upload, str):
                with upload.file:
                    values |= {"filename": upload.filename, "content": upload.file.read()}
        return values

    async def _answer(self, method, parameters):
        if method == "getUpdates":
            self.polls += 1
            try:
                return await self._updates(parameters)
            finally:
                self.polls -= 1
        if method.startswith("send"):
            self._check_access(parameters)
            return method == "sendChatAction" or await self._send(method, parameters)
        handler = getattr(self, "_" + re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", method), None)
        return handler(**parameters) if handler else True

    async def _updates(self, parameters):
        self.pending = [update for update in self.pending if update["update_id"] >= parameters.get("offset", 0)]
        self._poll = mine = self._poll + 1
        self._changed.set()
        with suppress(TimeoutError):
            async with asyncio.timeout(min(int(parameters["timeout"]), 50)):
                while not self.pending and self._poll == mine and not self.webhook:
                    self._changed.clear()
                    await self._changed.wait()
        if self.webhook:
            raise Failure(409, "Conflict: can't use getUpdates method while webhook is active")
        if self._poll != mine:
            raise Failure(409, "Conflict: terminated by other getUpdates request")
        return [update for update in self.pending if set(update) & set(parameters["allowed_updates"])][:100]

    def _check_access(self, parameters):
        chat_id, connection_id = parameters["chat_id"], parameters.get("business_connection_id")
        wrote = self.last_incoming.get((chat_id, connection_id is not None))
        if connection_id:
            connection = self._get_business_connection(connection_id)
            if not (connection["is_enabled"] and connection.get("rights", {}).get("can_reply")):
                raise Failure(400, "Bad Request: BUSINESS_PEER_INVALID")
            if wrote is None or self.clock.now() - wrote >= timedelta(hours=24):
                raise Failure(400, "Bad Request: BUSINESS_PEER_USAGE_MISSING")
        elif chat_id in self.blocked:
            raise Failure(403, "Forbidden: bot was blocked by the user")
        elif wrote is None:
            raise Failure(403, "Forbidden: bot can't initiate conversation with a user")

    async def _send(self, method, parameters):
        content = parameters.get("content")
        if method == "sendVoice":
            if parameters["chat_id"] in self.no_voice:
                raise Failure(400, "Bad Request: VOICE_MESSAGES_FORBIDDEN")
            self._require(content.startswith(b"OggS"), "a voice note must be OGG")
        if method == "sendPaidMedia":
            self._require(1 <= parameters["star_count"] <= 25_000, "bad star_count")
            self._require({media["type"] for media in parameters["media"]} <= {"photo", "video"}, "bad paid media")
        if content and (method == "sendPhoto" or parameters.get("media", [{}])[0].get("type") == "photo"):
            short, long = sorted(Image.open(BytesIO(content)).size)
            self._require(len(content) <= 10_000_000 and short + long <= 10_000 and long <= 20 * short, "bad photo")
        sent = parameters | {"method": method, "message_id": next(self.message_ids)}
        self.sent.append(sent)
        if self.after_send:
            await self.after_send(sent)
        return {"message_id": sent["message_id"], "date": self.now, "chat": {"id": sent["chat_id"], "type": "private"}}

    def _get_me(self):
        return BOT

    def _set_webhook(self, url, secret_token, allowed_updates):
        self._require(re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret_token), "bad secret token")
        self.webhook = {"url": url, "secret": secret_token}
        self._changed.set()
        return True

    def _delete_webhook(self):
        self.webhook = None
        return True

    def _get_webhook_info(self):
        error = {"last_error_message": self.webhook_error, "pending_update_count": 3} if self.webhook_error else {}
        return {"url": (self.webhook or {}).get("url", ""), "pending_update_count": 0} | error

    def _get_business_connection(self, business_connection_id):
        if business_connection_id not in self.connections:
            raise Failure(400, "Bad Request: BUSINESS_CONNECTION_INVALID")
        return self.connections[business_connection_id]

    def _read_business_message(self, business_connection_id, **_):
        rights = self._get_business_connection(business_connection_id).get("rights", {})
        self._require(rights.get("can_read_messages"), "no right to read")
        return True

    def _get_file(self, file_id):
        if file_id not in self.files:
            raise Failure(400, "Bad Request: file is too big")
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": file_id}

    def _edit_message_text(self, chat_id, message_id, **changes):
        for sent in self.sent:
            if (sent["chat_id"], sent["message_id"]) == (chat_id, message_id):
                sent.update(changes, reply_markup={})
                return True
        raise Failure(400, "Bad Request: message to edit not found")

    _edit_message_reply_markup = _edit_message_text

    def _create_invoice_link(self, **invoice):
        self._require(
            invoice["currency"] == "XTR" and len(invoice["prices"]) == 1, "digital goods need one Stars price"
        )
        url = f"https://t.me/$invoice{len(self.invoices)}"
        self.invoices[url] = invoice
        return url

    def _answer_pre_checkout_query(self, pre_checkout_query_id, ok, error_message=None):
        self._require(ok or error_message, "a refusal needs error_message")
        return True

    def _get_star_transactions(self, limit, offset=0):
        self._require(1 <= limit <= 100, "bad limit")
        return {"transactions": self.statement[:: -1 if self.newest_first else 1][offset : offset + limit]}

    def _refund_star_payment(self, user_id, telegram_payment_charge_id):
        lines = [line for line in self.statement if line["id"] == telegram_payment_charge_id]
        if not lines or lines[0]["source"]["user"]["id"] != user_id:
            raise Failure(400, "Bad Request: CHARGE_NOT_FOUND")
        if len(lines) > 1:
            raise Failure(400, "Bad Request: CHARGE_ALREADY_REFUNDED")
        paid = lines[0]
        self.statement.append(
            {"id": paid["id"], "amount": paid["amount"], "date": self.now, "receiver": paid["source"]}
        )
        return True
