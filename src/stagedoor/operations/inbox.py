"""The inbox: conversations in order of urgency, filtered and searched."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import Any, Literal

from sqlalchemy import ColumnElement, Text, and_, case, cast, func, literal_column, null, or_, select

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
_LAST_MESSAGE = (
    select(MessageRow.pk)
    .where(MessageRow.fan_pk == FanRow.pk, MessageRow.author.not_in(("system", "notice")))
    .order_by(MessageRow.sent_at.desc(), MessageRow.pk.desc())
    .limit(1)
    .scalar_subquery()
)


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
    since, found = None, None
    if query.words:
        since = None if query.whole_history else _start_of_recent(tx)
        matches = _matching_messages(tx, query.words, since).subquery()
        found = matches.c.message_pk
        card: list[Any] = [FanRow.name, FanRow.id, FanRow.notes, cast(FanRow.tags, Text)]
        on_card = (mentions(tx.session, column, query.words) for column in card)
        listing = listing.outerjoin(matches, matches.c.fan == FanRow.pk).where(or_(found.is_not(None), *on_card))
    listing = listing.add_columns(null() if found is None else found).order_by(
        _URGENCY, _LAST_ACTIVE.desc(), FanRow.pk.desc()
    )
    rows = tx.session.execute(listing.offset((query.page - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1)).all()
    return Inbox(_entries(tx, creators, rows[:PAGE_SIZE], query.words), counts, len(rows) > PAGE_SIZE, bool(since))


def _start_of_recent(tx: Transaction) -> datetime | None:
    newest_first = select(MessageRow.sent_at).order_by(MessageRow.sent_at.desc())
    return tx.session.scalar(newest_first.offset(RECENT_MESSAGES).limit(1))


def _matching_messages(tx: Transaction, words: str, since: datetime | None) -> Any:
    """The last message of each fan that mentions `words`."""
    # With a bare column, SQLite would walk an index by fan, through every message, to save itself a sort.
    fan_pk = (MessageRow.fan_pk + literal_column("0")).label("fan")
    query = select(fan_pk, func.max(MessageRow.pk).label("message_pk")).group_by(fan_pk)
    query = query.where(mentions(tx.session, MessageRow.text, words), MessageRow.author.not_in(("system", "notice")))
    return query.where(MessageRow.sent_at >= since) if since else query


def _entries(tx: Transaction, creators: dict[int, StoredCreator], rows: Sequence[Any], words: str) -> list[InboxEntry]:
    listed = select(FanRow, _LAST_MESSAGE).where(FanRow.pk.in_([row.pk for row in rows]))
    fans = {fan.pk: (fan, last) for fan, last in tx.session.execute(listed)}
    shown = {pk: found or fans[pk][1] for pk, _, _, found in rows if pk in fans}
    texts = select(MessageRow.pk, MessageRow.author, MessageRow.kind, MessageRow.text)
    previews = {
        pk: Preview(author, kind, _excerpt(text, words))
        for pk, author, kind, text in tx.session.execute(texts.where(MessageRow.pk.in_(shown.values())))
    }
    return [
        InboxEntry(
            pk=pk,
            id=(fan := fans[pk][0]).id,
            name=fan.name or fan.id,
            creator=creators[fan.creator_pk],
            urgency=Urgency(urgency),
            flags=fan.flags_at(tx.now),
            has_draft=has_draft,
            held_by=fan.takeover_by,
            is_taken_over=fan.takeover == "taken_over",
            is_paused=fan.paused_until is not None,
            is_off=not fan.auto_reply,
            at=fan.last_message_at or fan.created_at,
            preview=previews.get(shown[pk]),
        )
        for pk, urgency, has_draft, _ in rows
        if pk in fans
    ]


def _excerpt(text: str, words: str) -> str:
    start = max(text.lower().find(words.lower()) - _CHARACTERS_BEFORE_A_MATCH, 0)
    return ("…" if start else "") + text[start : start + _PREVIEW_CHARACTERS]
