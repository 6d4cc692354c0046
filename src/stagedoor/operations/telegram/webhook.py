"""Updates that Telegram brings to us."""

import hmac
import json
from urllib.parse import quote

from stagedoor.channels.base import SendPostponed, SendRefused, SendUncertain
from stagedoor.domain.errors import InvalidInput, SetupError
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.runtime import Runtime
from stagedoor.operations.telegram.bot import Bot, bot_of, settings_of
from stagedoor.operations.telegram.updates import take_update
from stagedoor.store.creators import StoredCreator


async def set_webhook(bot: Bot) -> None:
    url = f"{bot.runtime.settings.public_url}/telegram/{quote(bot.creator.id, safe='')}"
    try:
        await bot.client.use_webhook(url, _secret(bot.runtime, bot.creator))
    except SendRefused as refusal:
        remedy = Phrase(
            "{reason} A webhook needs STAGEDOOR_PUBLIC_URL to be a public https address. Set it, or use polling.",
            reason=refusal.message,
        )
        raise SendRefused(remedy) from None


async def webhook_bot(runtime: Runtime, creator_id: str, secret: str) -> Bot | None:
    """The bot that this secret opens, if any."""
    creator = await runtime.read(lambda tx: runtime.creators.find(tx.session, creator_id))
    if creator is None or (settings := settings_of(creator)) is None or settings.updates != "webhook":
        return None
    if not hmac.compare_digest(secret.encode(), _secret(runtime, creator).encode()):
        return None
    return await bot_of(runtime, creator)


async def receive_webhook(bot: Bot, body: bytes) -> None:
    """Returns once the update is stored. After an error Telegram sends it again."""
    try:
        update = json.loads(body)
    except ValueError:
        update = None
    if not isinstance(update, dict) or not isinstance(update.get("update_id"), int):
        raise InvalidInput.at("body", Phrase("This is not a Telegram update."))
    try:
        await take_update(bot, update, patient=False)
    except (SendPostponed, SendUncertain) as fault:
        raise SetupError(fault.message) from None


def _secret(runtime: Runtime, creator: StoredCreator) -> str:
    """The same in every process, and another as soon as the token changes."""
    settings = settings_of(creator)
    return runtime.vault.derive(f"telegram webhook {creator.pk} {settings and settings.secret}").hex()
