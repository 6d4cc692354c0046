"""The inbox: conversations in order of urgency, filtered and searched."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import Literal

from sqlalchemy import ColumnElement, Text, and_, case, cast, func, or_, select

from stagedoor.domain.conversation import Author, Flag, Kind
from stagedoor.jobs.runtime import Runtime
from stagedoor.jobs.transaction import Transaction
from stagedoor.operations.text_search import mentions
from stagedoor.store.creators import StoredCreator
from stagedoor.store.tables import DraftRow, FanRow, MessageRow

Filter = Literal["all", "attention", "drafts", "paused"]

PAGE_SIZE = 40
RECENT_MESSAGES = 20_000
"""How far back a search reads unless it is asked for everything. There is no text index for an erasure to miss."""
_PREVIEW_CHARACTERS = 140
_CHARACTERS_BEFORE_A_MATCH = 20


class Urgency(IntEnum):
    AT_RISK = 0
    HANDED_OVER = 1
    ATTENTION = 2
    DRAFT = 3
    YOUR_TURN = 4
    """A person holds the chat, and the fan wrote last."""
    NONE = 5


@dataclass(frozen=True)
class InboxQuery:
    show: Filter = "all"
    words: str = ""
    whole_history: bool = False
    page: int = 1


@dataclass(frozen=True)
class Preview:
    author: Author
    kind: Kind
    text: str


@dataclass(frozen=True)
class InboxEntry:
    pk: int
    id: str
    name: str
    creator: StoredCreator
    urgency: Urgency
    flags: frozenset[Flag]
    has_draft: bool
    held_by: str | None
    is_taken_over: bool
    is_paused: bool
    is_off: bool
    at: datetime
    preview: Preview | None


@dataclass(frozen=True)
class Inbox:
    entries: list[InboxEntry]
    counts: dict[Filter, int]
    has_more: bool
    has_unsearched_messages: bool


_HAS_DRAFT = FanRow.pk.in_(select(DraftRow.fan_pk).where(DraftRow.status == "pending"))
_FLAGS = cast(FanRow.flags, Text)
_NEEDS_ATTENTION = FanRow.attention.is_not(None)
_FILTERS: dict[Filter, ColumnElement[bool]] = {
    "attention": _NEEDS_ATTENTION,
    "drafts": _HAS_DRAFT,
    "paused": or_(FanRow.paused_until.is_not(None), FanRow.takeover.is_not(None), ~FanRow.auto_reply),
}
_URGENCY = case(
    (and_(_NEEDS_ATTENTION, or_(_FLAGS.like('%"crisis"%'), _FLAGS.like('%"minor"%'))), Urgency.AT_RISK.value),
    (and_(_NEEDS_ATTENTION, FanRow.takeover == "handed_over"), Urgency.HANDED_OVER.value),
    (_NEEDS_ATTENTION, Urgency.ATTENTION.value),
    (_HAS_DRAFT, Urgency.DRAFT.value),
    (and_(FanRow.takeover.is_not(None), FanRow.last_wrote_at >= FanRow.last_message_at), Urgency.YOUR_TURN.value),
    else_=Urgency.NONE.value,
).label("urgency")
_LAST_ACTIVE = func.coalesce(FanRow.last_message_at, FanRow.created_at)
_IS_SAID = MessageRow.author.not_in(("system", "notice"))


async def read_inbox(runtime: Runtime, creators: Sequence[StoredCreator], query: InboxQuery) -> Inbox:
    return await runtime.read(lambda tx: _read(tx, {creator.pk: creator for creator in creators}, query))


def _read(tx: Transaction, creators: dict[int, StoredCreator], query: InboxQuery) -> Inbox:
    theirs = FanRow.creator_pk.in_(creators)
    tally = select(func.count(), *(func.count().filter(condition) for condition in _FILTERS.values())).where(theirs)
    everyone, *filtered = tx.session.execute(tally).one()
    counts: dict[Filter, int] = {"all": everyone, **dict(zip(_FILTERS, filtered, strict=True))}

    listing = select(FanRow.pk, _URGENCY, _HAS_DRAFT).where(theirs)
    if query.show != "all":
        listing = listing.where(_FILTERS[query.show])
    since = _start_of_recent(tx) if query.words and not query.whole_history else None
    matching = _matching_messages(tx, query.words, since) if query.words else None
    if matching is not None:
        card = (FanRow.name, FanRow.id, FanRow.notes, cast(FanRow.tags, Text))
        on_card = (mentions(tx.session, column, query.words) for column in card)
        listing = listing.where(or_(FanRow.pk.in_(select(MessageRow.fan_pk).where(matching)), *on_card))
    listing = listing.order_by(_URGENCY, _LAST_ACTIVE.desc(), FanRow.pk.desc())
    rows = tx.session.execute(listing.offset((query.page - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1)).all()

    # Whole rows are read for this page only: sorting them all would cost more than the rest of the request.
    keys = [row.pk for row in rows[:PAGE_SIZE]]
    fans = {fan.pk: fan for fan in tx.session.scalars(select(FanRow).where(FanRow.pk.in_(keys)))}
    previews = _previews(tx, keys, _IS_SAID)
    if matching is not None:
        previews |= _previews(tx, keys, matching, query.words)
    entries = [
        _entry(fan, creators[fan.creator_pk], Urgency(urgency), previews.get(pk), tx.now, has_draft=has_draft)
        for pk, urgency, has_draft in rows
        if (fan := fans.get(pk))
    ]
    return Inbox(entries, counts, has_more=len(rows) > PAGE_SIZE, has_unsearched_messages=since is not None)


def _start_of_recent(tx: Transaction) -> datetime | None:
    newest_first = select(MessageRow.sent_at).order_by(MessageRow.sent_at.desc())
    return tx.session.scalar(newest_first.offset(RECENT_MESSAGES).limit(1))


def _matching_messages(tx: Transaction, words: str, since: datetime | None) -> ColumnElement[bool]:
    matching = and_(mentions(tx.session, MessageRow.text, words), _IS_SAID)
    return and_(MessageRow.sent_at >= since, matching) if since else matching


def _previews(tx: Transaction, fan_pks: list[int], among: ColumnElement[bool], words: str = "") -> dict[int, Preview]:
    """Each fan's last message `among` those given."""
    last = select(MessageRow.pk).where(MessageRow.fan_pk == FanRow.pk, among).correlate(FanRow)
    last = last.order_by(MessageRow.sent_at.desc(), MessageRow.pk.desc()).limit(1)
    keys = select(last.scalar_subquery()).select_from(FanRow).where(FanRow.pk.in_(fan_pks))
    rows = tx.session.scalars(select(MessageRow).where(MessageRow.pk.in_(keys)))
    return {row.fan_pk: Preview(row.author, row.kind, _excerpt(row.text, words)) for row in rows}


def _entry(
    fan: FanRow, creator: StoredCreator, urgency: Urgency, preview: Preview | None, now: datetime, *, has_draft: bool
) -> InboxEntry:
    return InboxEntry(
        pk=fan.pk,
        id=fan.id,
        name=fan.name or fan.id,
        creator=creator,
        urgency=urgency,
        flags=fan.flags_at(now),
        has_draft=has_draft,
        held_by=fan.takeover_by,
        is_taken_over=fan.takeover == "taken_over",
        is_paused=fan.paused_until is not None,
        is_off=not fan.auto_reply,
        at=fan.last_message_at or fan.created_at,
        preview=preview,
    )


def _excerpt(text: str, words: str) -> str:
    start = max(text.lower().find(words.lower()) - _CHARACTERS_BEFORE_A_MATCH, 0)
    return ("…" if start else "") + text[start : start + _PREVIEW_CHARACTERS]
