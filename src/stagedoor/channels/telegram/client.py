"""One bot's calls to the Bot API. Every failure is one of `faults.FAULTS`, and none holds the token."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from aiogram import Bot, exceptions, methods, types
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.methods.base import Response, TelegramMethod
from aiohttp import ClientConnectorError, ClientError

from stagedoor.channels.base import SendPostponed, SendUncertain
from stagedoor.channels.telegram import reading
from stagedoor.channels.telegram.address import Address
from stagedoor.channels.telegram.buttons import Keyboard
from stagedoor.channels.telegram.events import Connection, Event, StatementLine
from stagedoor.channels.telegram.faults import FAULTS, BadToken, Conflict, Refusal
from stagedoor.domain.channel_settings import TelegramSettings
from stagedoor.domain.conversation import Language
from stagedoor.domain.errors import StagedoorError
from stagedoor.domain.phrase import Phrase

CALL_SECONDS = 30
_SIGNAL_SECONDS = 5
_POLL_SECONDS = 25
_TOAST_CHARACTERS = 200
_NO_PREVIEW = types.LinkPreviewOptions(is_disabled=True)


class _Session(AiohttpSession):
    def check_response(self, bot: Bot, method: TelegramMethod[Any], status_code: int, content: str) -> Response[Any]:
        """Leave a success as plain data. One odd field must not fail a send that went, or a whole batch of updates."""
        with suppress(ValueError, KeyError, TypeError):
            body = json.loads(content)
            if status_code == 200 and body["ok"]:
                return Response[Any].model_construct(ok=True, result=body["result"])
        return super().check_response(bot, method, status_code, content)

    async def close(self) -> None:
        # aiogram's own adds a fixed wait that aiohttp no longer needs.
        if self._session:
            await self._session.close()


def _markup(keyboard: Keyboard) -> types.InlineKeyboardMarkup | None:
    rows = [
        [types.InlineKeyboardButton(text=button.label, callback_data=button.data, url=button.url) for button in row]
        for row in keyboard
    ]
    return types.InlineKeyboardMarkup(inline_keyboard=rows) if rows else None


class Client:
    def __init__(self, settings: TelegramSettings) -> None:
        self.bot_id = settings.bot_id
        self._bot = Bot(settings.secret, _Session(api=TelegramAPIServer.from_base(settings.api_url)))

    async def call(self, method: TelegramMethod[Any], seconds: int | None = None) -> Any:
        try:
            return await self._bot(method, seconds or CALL_SECONDS)
        except exceptions.AiogramError as error:
            fault = self._fault(error)
        # Raised out here so that it keeps no link to the original, which may quote an address with the token in it.
        raise fault

    async def close(self) -> None:
        await self._bot.session.close()

    async def username(self) -> str:
        return str((await self.call(methods.GetMe()))["username"])

    async def use_polling(self) -> None:
        await self.call(methods.DeleteWebhook())

    async def use_webhook(self, url: str, secret: str) -> None:
        await self.call(methods.SetWebhook(url=url, secret_token=secret, allowed_updates=reading.UPDATES))

    async def webhook_error(self) -> str | None:
        """Why Telegram cannot deliver the updates that it is holding."""
        info = await self.call(methods.GetWebhookInfo())
        error = info.get("last_error_message") if info.get("pending_update_count") else None
        return self._without_token(error) if error else None

    async def list_commands(self, commands: Mapping[str, str], language: Language | None) -> None:
        listed = [types.BotCommand(command=name, description=text) for name, text in commands.items()]
        await self.call(methods.SetMyCommands(commands=listed, language_code=language))

    async def updates(self, offset: int | None) -> list[dict[str, Any]]:
        """Telegram forgets every update below `offset`."""
        method = methods.GetUpdates(offset=offset, timeout=_POLL_SECONDS, allowed_updates=reading.UPDATES)
        return list(await self.call(method, _POLL_SECONDS + CALL_SECONDS))

    def read(self, update: dict[str, Any]) -> Event | None:
        return reading.read_update(update, self.bot_id)

    async def connection(self, connection_id: str) -> Connection:
        raw = await self.call(methods.GetBusinessConnection(business_connection_id=connection_id))
        return reading.read_connection(types.BusinessConnection.model_validate(raw))

    async def download(self, file_id: str) -> bytes:
        """Telegram refuses a file over 20 MB."""
        path = (await self.call(methods.GetFile(file_id=file_id))).get("file_path")
        with suppress(ClientError, TimeoutError):
            if path and (content := await self._bot.download_file(path, timeout=CALL_SECONDS)):
                return content.read()
        raise SendPostponed(Phrase("Telegram cannot be reached."))

    async def say(self, to: Address, text: str, keyboard: Keyboard = ()) -> int:
        """Plain text without a preview, so that Telegram fetches no link that a fan wrote."""
        return await self._say(to, text, _markup(keyboard))

    async def ask_for_text(self, to: Address, text: str) -> int:
        return await self._say(to, text, types.ForceReply())

    async def rewrite(self, chat_id: int, message_id: int, text: str) -> None:
        """Also takes the message's buttons away."""
        await self.call(methods.EditMessageText(chat_id=chat_id, message_id=message_id, text=text))

    async def remove_buttons(self, to: Address, message_id: int) -> None:
        await self._signal(
            methods.EditMessageReplyMarkup(
                chat_id=to.chat_id, business_connection_id=to.connection_id, message_id=message_id
            )
        )

    async def acknowledge(self, query_id: str, text: str = "") -> None:
        """Stops a pressed button's spinner."""
        await self._signal(methods.AnswerCallbackQuery(callback_query_id=query_id, text=text[:_TOAST_CHARACTERS]))

    async def show_action(self, to: Address, action: str) -> None:
        await self._signal(
            methods.SendChatAction(chat_id=to.chat_id, business_connection_id=to.connection_id, action=action)
        )

    async def mark_read(self, chat_id: int, connection_id: str, message_id: int) -> None:
        await self._signal(
            methods.ReadBusinessMessage(business_connection_id=connection_id, chat_id=chat_id, message_id=message_id)
        )

    async def answer_checkout(self, query_id: str, objection: str | None) -> None:
        await self.call(
            methods.AnswerPreCheckoutQuery(
                pre_checkout_query_id=query_id, ok=objection is None, error_message=objection
            )
        )

    async def statement(self, offset: int, limit: int) -> list[StatementLine]:
        page = await self.call(methods.GetStarTransactions(offset=offset, limit=limit))
        return [reading.read_statement_line(line) for line in page["transactions"]]

    async def refund(self, user_id: int, charge_id: str) -> None:
        """Safe to repeat."""
        try:
            await self.call(methods.RefundStarPayment(user_id=user_id, telegram_payment_charge_id=charge_id))
        except Refusal as refusal:
            if not refusal.says("already_refunded"):
                raise

    async def _say(self, to: Address, text: str, buttons: types.InlineKeyboardMarkup | types.ForceReply | None) -> int:
        method = methods.SendMessage(
            chat_id=to.chat_id,
            business_connection_id=to.connection_id,
            text=text,
            reply_markup=buttons,
            link_preview_options=_NO_PREVIEW,
        )
        return int((await self.call(method))["message_id"])

    async def _signal(self, method: TelegramMethod[Any]) -> None:
        """For what is not worth a failure or a long wait."""
        with suppress(*FAULTS):
            await self.call(method, _SIGNAL_SECONDS)

    def _fault(self, error: exceptions.AiogramError) -> StagedoorError:
        match error:
            case exceptions.TelegramRetryAfter(retry_after=seconds):
                return SendPostponed(Phrase("Telegram asks to wait {seconds} s.", seconds=seconds), seconds)
            case exceptions.TelegramUnauthorizedError() | exceptions.TelegramNotFound():
                return BadToken()
            case exceptions.TelegramConflictError():
                return Conflict()
            case exceptions.TelegramNetworkError(__cause__=ClientConnectorError()):
                return SendPostponed(Phrase("Telegram cannot be reached."))
            case (
                exceptions.TelegramBadRequest()
                | exceptions.TelegramForbiddenError()
                | exceptions.TelegramEntityTooLarge()
            ):
                return Refusal(self._without_token(error.message or ""))
        return SendUncertain(Phrase("Telegram gave no usable answer."))

    def _without_token(self, text: str) -> str:
        return text.replace(self._bot.token.partition(":")[2], "…")[:300]
