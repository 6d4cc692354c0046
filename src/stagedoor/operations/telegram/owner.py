"""What the creator does in their own chat with the bot. The caller has checked that it is them."""

import re
from typing import Any

from sqlalchemy import select

from stagedoor.channels.telegram.address import fan_ids_of
from stagedoor.channels.telegram.events import Pressed, Written
from stagedoor.domain.conversation import Flag
from stagedoor.domain.errors import InvalidInput, NotFound, StagedoorError
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.control import stop_everything
from stagedoor.jobs.records import settle_waiting
from stagedoor.jobs.transaction import Transaction
from stagedoor.operations.alerts import mark_alert_seen
from stagedoor.operations.control import hand_back, lift_flag
from stagedoor.operations.creators import update_creator
from stagedoor.operations.lookups import key_of
from stagedoor.operations.telegram.bot import Bot, label_of
from stagedoor.operations.telegram.cards import edit_draft, press_on_draft
from stagedoor.operations.telegram.news import digest
from stagedoor.store.tables import FanRow

HELP = Phrase(
    "This is your own chat with the bot. Drafts, alerts and the morning digest come here.\n\n"
    "/digest: the last 24 hours\n/flags: fans with a flag that you can lift\n"
    "/leaveout ID: neither store nor answer this contact\n/include ID: answer them again\n\n"
    "To try the bot as a fan, write from another account."
)

_MANAGE = re.compile(r"/start bizChat([0-9]{1,16})")
_LEAVE_OUT = re.compile(r"/(leaveout|include) (?:tg-(?:bot-)?)?([0-9]{1,16})")
_FLAGS: dict[Flag, Phrase] = {
    "crisis": Phrase("in a crisis"),
    "minor": Phrase("may be a minor"),
    "wants_human": Phrase("asked for a person"),
    "hardship": Phrase("mentioned money trouble"),
}
_FLAGS_LISTED = 20


async def take_owner_message(bot: Bot, message: Written) -> None:
    text, owner_id = " ".join(message.text.split()), message.chat_id
    try:
        if managed := _MANAGE.fullmatch(text):
            await _offer_to_leave_out(bot, owner_id, int(managed[1]))
        elif asked := _LEAVE_OUT.fullmatch(text):
            await bot.tell(owner_id, await _leave_out(bot, int(asked[2]), out=asked[1] == "leaveout"))
        elif text == "/digest":
            await bot.tell(owner_id, await digest(bot))
        elif text == "/flags":
            await _list_flags(bot, owner_id)
        elif message.reply_to and not text.startswith("/"):
            await edit_draft(bot, message)
        else:
            await bot.tell(owner_id, HELP)
    except StagedoorError as error:
        await bot.tell(owner_id, _explained(error))


async def take_owner_press(bot: Bot, press: Pressed) -> None:
    try:
        outcome = await _act(bot, press)
    except StagedoorError as error:
        await bot.client.acknowledge(press.query_id)
        await bot.tell(press.user_id, _explained(error))
    else:
        await bot.client.acknowledge(press.query_id, bot.words(outcome) if outcome else "")


async def _act(bot: Bot, press: Pressed) -> Phrase | None:
    runtime, creator_id = bot.runtime, bot.creator.id
    match press.data.split(":"):
        case ["draft", "approve" | "edit" | "reject" as action, draft_id]:
            await press_on_draft(bot, press.user_id, action, draft_id)
            return None
        case ["alert", "seen", alert_id]:
            await mark_alert_seen(runtime, creator_id, alert_id, bot.actor)
            return Phrase("This alert will not be repeated.")
        case ["lift", name, fan_key] if flag := next((flag for flag in _FLAGS if flag == name), None):
            await lift_flag(runtime, creator_id, await _fan_id(bot, fan_key), flag, bot.actor)
            return Phrase("The flag is lifted.")
        case ["chat", "back", fan_key]:
            await hand_back(runtime, creator_id, await _fan_id(bot, fan_key), bot.actor)
            return Phrase("The AI answers this fan again.")
        case ["contact", "out" | "in" as action, user] if user_id := key_of(user):
            await bot.tell(press.user_id, await _leave_out(bot, user_id, out=action == "out"))
    return None


def _explained(error: StagedoorError) -> Phrase:
    """A field's name means nothing in a chat."""
    return error.problems[0].message if isinstance(error, InvalidInput) else error.message


async def _fan_id(bot: Bot, fan_key: str) -> str:
    query = select(FanRow.id).where(FanRow.pk == (key_of(fan_key) or 0), FanRow.creator_pk == bot.creator.pk)
    if fan_id := await bot.runtime.read(lambda tx: tx.session.scalar(query)):
        return fan_id
    raise NotFound(Phrase("This conversation has been erased."))


async def _list_flags(bot: Bot, owner_id: int) -> None:
    def look(tx: Transaction) -> list[tuple[FanRow, Flag]]:
        query = select(FanRow).where(FanRow.creator_pk == bot.creator.pk).order_by(FanRow.last_message_at.desc())
        fans = [fan for fan in tx.session.scalars(query) if fan.flags]
        return [(fan, flag) for flag in _FLAGS for fan in fans if flag in fan.flags_at(tx.now)][:_FLAGS_LISTED]

    keyboard = [
        [bot.button(Phrase("{field}: {message}", field=label_of(fan), message=_FLAGS[flag]), f"lift:{flag}:{fan.pk}")]
        for fan, flag in await bot.runtime.read(look)
    ]
    heading = Phrase("Press a flag to lift it.") if keyboard else Phrase("No fan has a flag that you can lift.")
    await bot.tell(owner_id, heading, keyboard)


async def _offer_to_leave_out(bot: Bot, owner_id: int, user_id: int) -> None:
    if user_id in bot.settings.leave_out:
        button = bot.button(Phrase("Answer them again"), f"contact:in:{user_id}")
    else:
        button = bot.button(Phrase("Leave them out"), f"contact:out:{user_id}")
    await bot.tell(owner_id, _standing(user_id, out=user_id in bot.settings.leave_out), [[button]])


async def _leave_out(bot: Bot, user_id: int, *, out: bool) -> Phrase:
    def change(document: dict[str, Any]) -> None:
        if telegram := document["channels"].get("telegram"):
            others = [other for other in telegram.get("leave_out", ()) if other != user_id]
            telegram["leave_out"] = [*others, user_id] if out else others

    def stop(tx: Transaction) -> None:
        for fan_id in fan_ids_of(user_id):
            if chat := tx.find_chat(bot.creator.id, fan_id):
                stop_everything(chat, Phrase("This contact is left out."))
                settle_waiting(chat, "left", Phrase("This contact is left out."))

    await update_creator(bot.runtime, bot.creator.id, change, bot.actor)
    if out:
        await bot.runtime.write(stop)
    return _standing(user_id, out=out)


def _standing(user_id: int, *, out: bool) -> Phrase:
    if out:
        return Phrase(
            "Contact {id} is left out: nothing new is stored or answered. Erase any earlier messages in the console.",
            id=user_id,
        )
    return Phrase("The assistant stores and answers the messages of contact {id}.", id=user_id)
