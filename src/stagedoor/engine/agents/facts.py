"""The facts agent: what do a fan's new messages say of them that is worth remembering?"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, get_args
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BeforeValidator, Field

from stagedoor.domain.conversation import Message
from stagedoor.domain.phrase import Phrase
from stagedoor.domain.trace import Step
from stagedoor.engine.agents.fact_findings import MAX_FACT_LENGTH, FactKind, Finding
from stagedoor.engine.agents.fact_rules import find_facts
from stagedoor.engine.agents.panel import Answer, Panel
from stagedoor.engine.agents.sensitive_facts import may_keep
from stagedoor.engine.models.faults import ModelFault
from stagedoor.engine.models.output import Shape
from stagedoor.engine.prompts.quoting import join, quoted, section

_MOST_AT_ONCE = 12
_LONGEST_NAME = 40


@dataclass(frozen=True)
class KnownFact:
    kind: FactKind
    topic: str
    text: str
    day: date | None = None


@dataclass(frozen=True)
class Excerpt:
    """The part of a conversation that has not been read for facts."""

    messages: Sequence[Message]
    """Oldest first. Those that are not the fan's only give context."""
    zone: ZoneInfo
    known: Sequence[KnownFact] = ()


def _known_kind(kind: Any) -> Any:
    return kind if kind in get_args(FactKind) else "other"


class NewFact(Shape):
    kind: Annotated[FactKind, BeforeValidator(_known_kind)] = "other"
    text: str
    message: int
    """The number of the fan's message that says it."""
    on: str = ""
    """For an event, its day as YYYY-MM-DD, if known."""
    replaces: int | None = None
    """The number of the known fact that this one updates."""
    sensitive: bool = False


class EndedFact(Shape):
    fact: int
    message: int
    """The number of the fan's message that says it is no longer so."""


class FactsAnswer(Answer):
    facts: list[NewFact] = Field(default_factory=list)
    ended: list[EndedFact] = Field(default_factory=list)

    def summary(self) -> Phrase:
        return Phrase("Facts found: {count}.", count=len(self.facts))


async def draw_facts(panel: Panel, excerpt: Excerpt) -> list[Finding]:
    """Only what may be kept. When the model fails, the rules read the messages instead."""

    async def builtin(_step: Step) -> None:
        return None

    keep_sensitive = panel.creator.safety.keep_sensitive_facts
    with suppress(ModelFault):
        if answer := await panel.ask("facts", FactsAnswer, _prompt(excerpt), builtin):
            return _allowed(_findings(answer, excerpt, keep_sensitive=keep_sensitive), keep_sensitive)
    return await draw_by_rules(excerpt, keep_sensitive=keep_sensitive)


async def draw_by_rules(excerpt: Excerpt, *, keep_sensitive: bool) -> list[Finding]:
    def read() -> list[Finding]:
        said = (message for message in excerpt.messages if message.author == "fan")
        return _allowed([found for message in said for found in find_facts(message, excerpt.zone)], keep_sensitive)

    return await asyncio.to_thread(read)


def _allowed(findings: list[Finding], keep_sensitive: bool) -> list[Finding]:
    return [finding for finding in findings if finding.ended or may_keep(finding, keep_sensitive=keep_sensitive)]


def _prompt(excerpt: Excerpt) -> str:
    known = (
        f"{number}. {fact.kind}: {quoted(fact.text)} {fact.day or ''}".rstrip()
        for number, fact in enumerate(excerpt.known, 1)
    )
    said = (
        f"{number}. [{message.sent_at.astimezone(excerpt.zone):%A %Y-%m-%d %H:%M}] "
        f"{'fan' if message.author == 'fan' else 'assistant'}: {quoted(message.text)}"
        for number, message in enumerate(excerpt.messages, 1)
    )
    return join(section("fan", *known), section("conversation", *said))


def _findings(answer: FactsAnswer, excerpt: Excerpt, *, keep_sensitive: bool) -> list[Finding]:
    """A fact that points to no message of the fan's has no source, and is left out."""
    sources = {number: message for number, message in enumerate(excerpt.messages, 1) if message.author == "fan"}
    known = dict(enumerate(excerpt.known, 1))
    findings = [
        Finding(old.kind, old.text, sources[ended.message], subject=old.topic, ended=True)
        for ended in answer.ended
        if ended.message in sources and (old := known.get(ended.fact))
    ]
    for fact in answer.facts[:_MOST_AT_ONCE]:
        if fact.message not in sources or not _is_usable(fact) or (fact.sensitive and not keep_sensitive):
            continue
        old = known.get(fact.replaces or 0)
        subject = old.topic if old and old.kind == fact.kind else ""
        findings.append(Finding(fact.kind, " ".join(fact.text.split()), sources[fact.message], subject, _day(fact)))
    return findings


def _is_usable(fact: NewFact) -> bool:
    if fact.kind == "timezone":
        return fact.text in available_timezones()
    if fact.kind == "name":
        return 0 < len(fact.text) <= _LONGEST_NAME and len(fact.text.split()) <= 3
    return 0 < len(fact.text) <= MAX_FACT_LENGTH


def _day(fact: NewFact) -> date | None:
    with suppress(ValueError):
        if fact.kind == "event" and 1971 <= (day := date.fromisoformat(fact.on[:10])).year < 2200:
            return day
    return None
