"""Drafts in the creator's own chat: shown with their buttons, and cleared once they are settled."""

import re
from contextlib import suppress
from functools import partial

from sqlalchemy import ColumnElement, delete, select, update

from stagedoor.channels.splitting import split_text, utf16_length
from stagedoor.channels.telegram.address import Address
from stagedoor.channels.telegram.buttons import Keyboard
from stagedoor.channels.telegram.channel import MESSAGE_LIMIT
from stagedoor.channels.telegram.events import Written
from stagedoor.channels.telegram.faults import Refusal
from stagedoor.domain.catalogue import CatalogueItem
from stagedoor.domain.errors import Refused
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.records import messages_of_job
from stagedoor.jobs.transaction import Transaction
from stagedoor.operations.drafts import approve_draft, reject_draft
from stagedoor.operations.lookups import key_of
from stagedoor.operations.telegram.bot import Bot, label_of
from stagedoor.store.database import insert
from stagedoor.store.tables import DraftRow, FanRow
from stagedoor.store.tables.telegram import TelegramCardRow

_QUOTE_LIMIT = 800
_OUT_OF_DATE = Phrase("This draft is out of date: the conversation has moved on.")
_OUTCOMES = {
    "approved": Phrase("Draft approved."),
    "edited": Phrase("Draft edited and approved."),
    "rejected": Phrase("Draft rejected."),
}


async def show_drafts(bot: Bot) -> None:
    """A card whose send had no clear result is sent again: the draft can still be approved only once."""
    if (owner_id := await bot.owner_id()) is None:
        return
    for draft_pk, message_id, status in await bot.runtime.read(partial(_settled, bot)):
        with suppress(Refusal):  # The creator may have deleted the card.
            await bot.client.rewrite(owner_id, message_id, bot.words(_OUTCOMES.get(status or "", _OUT_OF_DATE)))
        await bot.runtime.write(partial(_drop_card, draft_pk))
    while card := await bot.runtime.read(partial(_next_card, bot)):
        draft_pk, text, keyboard = card
        message_id = await bot.client.say(Address(owner_id), text, keyboard)
        await bot.runtime.write(partial(_keep_card, bot, draft_pk, message_id))


async def press_on_draft(bot: Bot, owner_id: int, action: str, draft_id: str) -> None:
    draft_pk = key_of(draft_id) or 0
    fan = await _fan_of(bot, DraftRow.pk == draft_pk)
    if action == "edit":
        prompt = Phrase(
            "Reply to this with the new text for {fan}. It is sent at once. An empty line starts another message.",
            fan=label_of(fan),
        )
        prompt_id = await bot.client.ask_for_text(Address(owner_id), bot.words(prompt))
        change = update(TelegramCardRow).where(TelegramCardRow.draft_pk == draft_pk).values(prompt_id=prompt_id)
        await bot.runtime.write(lambda tx: tx.session.execute(change))
    else:
        decide = approve_draft if action == "approve" else reject_draft
        await decide(bot.runtime, bot.creator.id, fan.id, draft_id, bot.actor)


async def edit_draft(bot: Bot, reply: Written) -> None:
    """`reply` answers a card, or the prompt that its Edit button gave."""
    replied_to = (TelegramCardRow.message_id == reply.reply_to) | (TelegramCardRow.prompt_id == reply.reply_to)
    query = select(TelegramCardRow.draft_pk).where(TelegramCardRow.creator_pk == bot.creator.pk, replied_to)
    draft_pk = await bot.runtime.read(lambda tx: tx.session.scalar(query))
    fan = await _fan_of(bot, DraftRow.pk == (draft_pk or 0))
    messages = [part.strip() for part in re.split(r"\n\s*\n", reply.text) if part.strip()]
    if reply.kind != "text" or not messages:
        raise Refused(Phrase("A draft can be edited with text only."))
    await approve_draft(bot.runtime, bot.creator.id, fan.id, str(draft_pk), bot.actor, messages)


async def _fan_of(bot: Bot, draft: ColumnElement[bool]) -> FanRow:
    query = select(FanRow).join(DraftRow).where(draft, FanRow.creator_pk == bot.creator.pk)
    if fan := await bot.runtime.read(lambda tx: tx.session.scalar(query)):
        return fan
    raise Refused(_OUT_OF_DATE)


def _settled(bot: Bot, tx: Transaction) -> list[tuple[int, int, str | None]]:
    query = (
        select(TelegramCardRow.draft_pk, TelegramCardRow.message_id, DraftRow.status)
        .outerjoin(DraftRow, DraftRow.pk == TelegramCardRow.draft_pk)
        .where(TelegramCardRow.creator_pk == bot.creator.pk, DraftRow.status.is_distinct_from("pending"))
    )
    return [(draft_pk, message_id, status) for draft_pk, message_id, status in tx.session.execute(query)]


def _drop_card(draft_pk: int, tx: Transaction) -> None:
    tx.session.execute(delete(TelegramCardRow).where(TelegramCardRow.draft_pk == draft_pk))


def _keep_card(bot: Bot, draft_pk: int, message_id: int, tx: Transaction) -> None:
    card = {"creator_pk": bot.creator.pk, "draft_pk": draft_pk, "message_id": message_id}
    tx.session.execute(insert(tx.session, TelegramCardRow).on_conflict_do_nothing(), card)


def _next_card(bot: Bot, tx: Transaction) -> tuple[int, str, Keyboard] | None:
    shown = select(TelegramCardRow.draft_pk).where(TelegramCardRow.creator_pk == bot.creator.pk)
    waiting = FanRow.creator_pk == bot.creator.pk, DraftRow.status == "pending", DraftRow.pk.not_in(shown)
    draft = tx.session.scalar(select(DraftRow).join(FanRow).where(*waiting).order_by(DraftRow.pk).limit(1))
    if draft is None or (chat := tx.chat_by_pk(draft.fan_pk)) is None:
        return None
    asked = sorted((m for m in messages_of_job(chat, draft.job_pk) if m.author == "fan"), key=lambda m: m.pk)
    sections = [
        bot.words(Phrase("Draft for {fan}", fan=label_of(chat.fan))),
        _quoted("\n".join(message.text or "📎" for message in asked)),
        "\n\n".join(draft.messages),
        bot.words(Phrase("It goes as a voice note.")) if draft.kind == "voice" else "",
        bot.words(_attachment(item)) if (item := chat.document.item(draft.item_id or "")) else "",
        f"({bot.words(draft.reason)})",
    ]
    text = "\n\n".join(filter(None, sections))
    labels = {"approve": Phrase("Approve"), "edit": Phrase("Edit"), "reject": Phrase("Reject")}
    if utf16_length(text) > MESSAGE_LIMIT:
        # Nobody should approve what they could not read to the end.
        del labels["approve"]
        warning = bot.words(Phrase("This draft is too long to show here. Approve it in the console."))
        text = split_text(f"{warning}\n\n{text}", MESSAGE_LIMIT)[0]
    return draft.pk, text, [[bot.button(label, f"draft:{action}:{draft.pk}") for action, label in labels.items()]]


def _attachment(item: CatalogueItem) -> Phrase:
    if item.kind == "photo":
        return Phrase("With the photo: {item}", item=item.description)
    price = f"{item.price:.2f} {item.currency}" + (f", {item.stars} ⭐" if item.stars else "")
    return Phrase("With the offer: {item} ({price})", item=item.description, price=price)


def _quoted(text: str) -> str:
    """Every line is marked, so that a fan's words cannot pass for the draft."""
    pieces = split_text("\n".join(f"> {line}" for line in text.splitlines() if line.strip()), _QUOTE_LIMIT)
    return "".join(pieces[:1]) + (" …" if pieces[1:] else "")
