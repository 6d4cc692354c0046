"""One fan's facts: which hold now, and how a new finding changes them."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, delete, select

from stagedoor.engine.agents.fact_findings import Finding
from stagedoor.jobs.transaction import Chat
from stagedoor.language.wording import words
from stagedoor.store.tables.learning import FactCursorRow, FactRow

MAX_FACTS = 40
_UNDATED_EVENT_LASTS = timedelta(days=30)

_OF_FAN = select(FactRow).where(FactRow.fan_pk == bindparam("fan")).order_by(FactRow.pk)


def current_facts(chat: Chat) -> list[FactRow]:
    facts = chat.session.scalars(_OF_FAN, {"fan": chat.fan.pk})
    return [fact for fact in facts if fact.expires_at is None or fact.expires_at > chat.now]


def describe(fact: FactRow) -> str:
    """For a model to read."""
    kind = {"place": "lives in", "event": "coming up"}.get(fact.kind, fact.kind)
    return f"{kind}: {fact.text}" + (f" ({fact.day:%A %Y-%m-%d})" if fact.day else "")


def end_of(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day + timedelta(days=1), time(), zone)


def fill_card(chat: Chat, fact: FactRow) -> None:
    if fact.kind == "name":
        chat.fan.name = chat.fan.name or fact.text
    elif fact.kind == "timezone":
        chat.fan.timezone = chat.fan.timezone or fact.text


def record(chat: Chat, findings: Sequence[Finding], source_keys: Mapping[str, int]) -> None:
    """`source_keys` gives the key of each message that still exists, by its id."""
    facts = current_facts(chat)
    learnt = []
    for finding in sorted(findings, key=lambda finding: (finding.source.sent_at, not finding.ended)):
        if finding.source.id not in source_keys:
            continue
        rivals = [fact for fact in facts if _concerns(finding, fact)]
        if not finding.ended and any(_says_less(finding, fact) for fact in rivals):
            continue
        # Imported history is read late, and must not undo what the fan has said since.
        outdated = [fact for fact in rivals if fact.edited_by is None and fact.said_at <= finding.source.sent_at]
        facts = [fact for fact in facts if fact not in outdated]
        if not finding.ended and outdated == rivals:
            fact = _row(chat, finding, source_keys[finding.source.id])
            if fact.expires_at is None or fact.expires_at > chat.now:
                facts.append(fact)
                learnt.append(fact)
    kept = sorted(facts, key=_worth)[-MAX_FACTS:]
    for fact in chat.session.scalars(_OF_FAN, {"fan": chat.fan.pk}).all():
        if fact not in kept:
            chat.session.delete(fact)
    for fact in learnt:
        if fact in kept:
            chat.session.add(fact)
            fill_card(chat, fact)


def read_again(chat: Chat, message_pk: int) -> None:
    """For a message that its author has edited: what it used to say is no longer a fact."""
    chat.session.execute(delete(FactRow).where(FactRow.message_pk == message_pk, FactRow.edited_by.is_(None)))
    cursor = chat.session.get(FactCursorRow, chat.fan.pk)
    if cursor and (cursor.message_pk >= message_pk or cursor.claimed_until):
        # Any move of the cursor also voids what a model is drawing from the old text.
        cursor.message_pk, cursor.claimed_until = min(cursor.message_pk, message_pk) - 1, None


def _concerns(finding: Finding, fact: FactRow) -> bool:
    if finding.kind != fact.kind:
        return False
    same_words = words(finding.text) == words(fact.text)
    if finding.ended and finding.text:
        return same_words or (bool(fact.topic) and finding.topic == fact.topic)
    return same_words or finding.topic == fact.topic


def _says_less(finding: Finding, fact: FactRow) -> bool:
    """As "dog" does, once the dog's name is known."""
    return finding.kind == "pet" and set(words(finding.text)) < set(words(fact.text))


def _row(chat: Chat, finding: Finding, message_pk: int) -> FactRow:
    said_at, expires_at = finding.source.sent_at, None
    if finding.kind == "event":
        last_day = finding.day or finding.last_day
        expires_at = end_of(last_day, chat.zone) if last_day else said_at + _UNDATED_EVENT_LASTS
    return FactRow(
        fan_pk=chat.fan.pk,
        kind=finding.kind,
        topic=finding.topic,
        text=finding.text,
        day=finding.day,
        expires_at=expires_at,
        message_pk=message_pk,
        said_at=said_at,
        updated_at=chat.now,
    )


def _worth(fact: FactRow) -> tuple[bool, bool, datetime]:
    """On a full card, the oldest interests go first."""
    return fact.edited_by is not None, fact.kind not in ("interest", "other"), fact.said_at
