"""What a fan sees and does on the chat page. Nothing that is meant for the team passes through here."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, cast

from sqlalchemy import bindparam, select

from stagedoor.channels.base import Incoming
from stagedoor.channels.webchat.channel import WebchatChannel
from stagedoor.domain import states
from stagedoor.domain.conversation import LIFTED_BY_A_PERSON, Author, Kind, Language
from stagedoor.domain.errors import InvalidInput, NotFound
from stagedoor.domain.offers import Account, OfferStatus
from stagedoor.domain.phrase import Phrase
from stagedoor.jobs.deliveries import item_path, voice_path
from stagedoor.jobs.erasure import erase
from stagedoor.jobs.fan_commands import lower_cap
from stagedoor.jobs.inbox import receive
from stagedoor.jobs.outgoing import unsent_parts
from stagedoor.jobs.progress import situation
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.sales import account_of, format_money, is_on_sale, offers_of
from stagedoor.jobs.transaction import Chat, Transaction
from stagedoor.store.creators import StoredCreator
from stagedoor.store.media import media_type
from stagedoor.store.tables import MessageRow, OfferRow

CHANNEL = "webchat"

Standing = Literal["open", "stopped", "with_team"]

_LATEST_SHOWN = (
    select(MessageRow)
    .where(MessageRow.fan_pk == bindparam("fan"), MessageRow.author != "system")
    .order_by(MessageRow.sent_at.desc(), MessageRow.pk.desc())
    .limit(bindparam("limit"))
)


@dataclass(frozen=True)
class Visitor:
    """Someone on a creator's chat page. They become a fan when they first write."""

    creator: StoredCreator
    fan_id: str
    language: Language

    @property
    def topic(self) -> str:
        """Tells of their first message, before which they have no row to watch."""
        return f"visitor:{self.fan_id}"


@dataclass(frozen=True)
class ShownItem:
    description: str
    status: OfferStatus
    price: str | None
    url: str | None
    """None while it is locked."""
    form: str
    """`image`, `audio`, `video`, `application` for any other file, or `link`."""
    checkout: str | None


@dataclass(frozen=True)
class ShownMessage:
    id: str
    author: Author
    kind: Kind
    text: str
    sent_at: datetime
    voice_url: str | None
    item: ShownItem | None


@dataclass(frozen=True)
class ShownChat:
    spent: str
    cap: str
    messages: tuple[ShownMessage, ...] = ()
    has_earlier: bool = False
    typing: bool = False
    standing: Standing = "open"


async def open_creator(runtime: Runtime, creator_id: str) -> StoredCreator:
    """A creator whose chat page is off looks the same as one who does not exist."""
    creator = await runtime.read(lambda tx: runtime.creators.find(tx.session, creator_id))
    if creator is None or not has_chat_page(creator):
        raise NotFound(Phrase("There is no chat at this address."))
    return creator


def has_chat_page(creator: StoredCreator) -> bool:
    settings = creator.document.channels.webchat
    return settings is not None and settings.enabled


async def fan_key(runtime: Runtime, visitor: Visitor) -> int | None:
    """None until the visitor has written."""
    chat = await runtime.read(lambda tx: tx.find_chat(visitor.creator.id, visitor.fan_id))
    return chat.fan.pk if chat else None


async def show_chat(runtime: Runtime, visitor: Visitor, limit: int) -> ShownChat:
    def run(tx: Transaction) -> ShownChat:
        chat = tx.find_chat(visitor.creator.id, visitor.fan_id)
        if chat is None:
            account = Account(visitor.creator.document, (), visitor.creator.zone, tx.now)
            return ShownChat(*_spending(account, visitor.language))
        rows = tx.session.scalars(_LATEST_SHOWN, {"fan": chat.fan.pk, "limit": limit + 1}).all()
        account = account_of(chat)
        items = {row.id: _item(chat, account, row, visitor.language) for row in offers_of(chat)}
        return ShownChat(
            *_spending(account, visitor.language),
            messages=tuple(_message(row, items) for row in reversed(rows[:limit])),
            has_earlier=len(rows) > limit,
            typing=_is_typing(chat),
            standing="stopped" if "opt_out" in chat.flags else "with_team" if chat.fan.takeover else "open",
        )

    return await runtime.read(run)


async def write(
    runtime: Runtime, visitor: Visitor, message_id: str, text: str, timezone: str | None, audio: bytes | None = None
) -> None:
    """A repeated `message_id` is accepted and ignored."""
    incoming = Incoming(
        visitor.creator.id,
        visitor.fan_id,
        CHANNEL,
        message_id,
        text,
        kind="voice" if audio else "text",
        audio=audio,
        language=visitor.language,
        timezone=timezone,
    )
    await receive(runtime, incoming)
    runtime.changes.publish([visitor.topic])


async def lower_own_cap(runtime: Runtime, visitor: Visitor, amount: float) -> None:
    def run(tx: Transaction) -> None:
        chat = tx.chat_or_new(visitor.creator.id, visitor.fan_id, channel=CHANNEL, language=visitor.language)
        if not lower_cap(chat, amount):
            _, cap = _spending(account_of(chat), visitor.language)
            raise InvalidInput.at("amount", Phrase("Your limit is {cap}. It can only go down.", cap=cap))
        tx.topics.add(visitor.topic)

    await runtime.write(run)


async def forget(runtime: Runtime, visitor: Visitor) -> None:
    await erase(runtime, visitor.creator.id, visitor.fan_id, by="fan", missing_ok=True)


def _spending(account: Account, language: Language) -> tuple[str, str]:
    spent, cap = (format_money(value, account.currency, language) for value in (account.spent_this_month, account.cap))
    return spent, cap


def _message(row: MessageRow, items: Mapping[str, ShownItem]) -> ShownMessage:
    voice_url = voice_path(row.fan_pk, row.voice_file) if row.voice_file else None
    return ShownMessage(row.id, row.author, row.kind, row.text, row.sent_at, voice_url, items.get(row.offer_id or ""))


def _item(chat: Chat, account: Account, row: OfferRow, language: Language) -> ShownItem:
    item = row.as_offer().item
    # An old offer stays on the page, and must not be a way round a cap or a flag that came after it.
    is_open = row.status == "offered" and is_on_sale(chat, item)
    for_sale = is_open and not account.why_not(item) and not chat.flags & LIFTED_BY_A_PERSON
    channel = cast("WebchatChannel", chat.tx.runtime.channels[CHANNEL])
    return ShownItem(
        description=item.description,
        status=row.status,
        price=format_money(item.price, item.currency, language) if item.price else None,
        url=item_path(row),
        form=media_type(item.file).partition("/")[0] if item.file else "image" if item.kind == "photo" else "link",
        checkout=channel.checkout_link(chat.recipient, row.id, item) if for_sale else None,
    )


def _is_typing(chat: Chat) -> bool:
    """Never for a draft, which may not be sent."""
    if not chat.document.autoreply.typing or chat.mode not in ("auto", "assisted"):
        return False
    current = situation(chat)
    if states.hold(current.state):
        return False
    preparing = current.running_pk or current.state.oldest_waiting
    return bool(preparing) or any(part.purpose == "reply" for part in unsent_parts(chat))
